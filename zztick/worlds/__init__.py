"""World files as data: read them, describe them, and make new ones from text or a seed."""
