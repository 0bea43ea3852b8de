"""What `zztick edit` adds to the board editor: undo, recovery, and changes to stats."""
