"""Filling a Request from a question's spans and their roles. Each module handles one kind of question.

Every span that goes into the Request is marked as used. What is left unmarked is how the planner knows
that it has not understood.
"""
