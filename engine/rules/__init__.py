"""What happens in a game tick: moving, pushing, fighting, and each element's turn."""
