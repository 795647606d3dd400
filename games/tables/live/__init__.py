"""What keeps tables going and their pages current: the table's topic, and the timers."""
