"""Batch jobs, fit for cron: each can be killed, and run again."""
