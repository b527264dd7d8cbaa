"""The plan type, its checker and its executor."""
