"""The keys and panels that `zztick edit` puts around the board editor."""
