"""Articles: telling copies, tagging, searching, and choosing the sentences that answer a question."""
