"""What every form goes through: it takes effect once, and only as the person whose page it was."""
