"""What a question says: its products, periods, amounts and fields, and which examples it is like."""
