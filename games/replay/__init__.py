"""Looking back at a game that is over: its replay, its reviews and the check of its shuffles."""
