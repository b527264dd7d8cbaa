"""Small learners in NumPy, and the shelf that keeps what they learn."""
