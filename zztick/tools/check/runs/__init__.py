"""The part of `check` that plays: it tries a board's scenarios from every phase, and compares."""
