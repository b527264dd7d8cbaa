"""Model-written questions whose answers are computed from a desk folder, independently of tieout."""
