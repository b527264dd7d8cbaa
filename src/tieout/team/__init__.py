"""The Manager, its agents and the Writer."""
