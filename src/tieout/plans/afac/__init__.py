"""The plan format of the AFAC2024 "financial tool learning" task."""
