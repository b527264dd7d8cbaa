"""What runs in the sandbox. It is loaded there as a package of its own, so it imports nothing else of tieout."""
