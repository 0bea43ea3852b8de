"""What each element does when it ticks or is touched."""
