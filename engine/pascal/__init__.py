"""What Turbo Pascal's runtime does: wrapping memory, Random, and runtime errors."""
