"""Shared data types, errors, and the protocols of stores and sources. No I/O."""
