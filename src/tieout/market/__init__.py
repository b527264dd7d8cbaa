"""Instruments, names, fields and measures, all behind a view that is cut at one date."""
