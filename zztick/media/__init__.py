"""What a game looks and sounds like: text, pixels, samples and video."""
