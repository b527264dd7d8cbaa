"""Drawing a chart from its spec."""
