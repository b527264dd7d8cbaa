"""What every catalog goes through, built in or a folder: the nearest examples, the vote, and the confidence."""
