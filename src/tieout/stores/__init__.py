"""Storage: the SQL record and the chart files."""
