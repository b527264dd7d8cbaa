"""Finds the standard names that a question means by its short, informal or misspelt ones."""
