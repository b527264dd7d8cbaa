"""Graders for public benchmarks."""
