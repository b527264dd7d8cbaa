"""The command line. It renders events and holds no logic."""
