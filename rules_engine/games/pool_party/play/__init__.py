"""The trackers that the game is played on, and their actions."""
