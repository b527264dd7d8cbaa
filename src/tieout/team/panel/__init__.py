"""`--thorough`: models, prompted in five ways or tuned to them, propose plans, and the plans are put to a vote."""
