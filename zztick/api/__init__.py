"""`Game` and `open_world`, from which every tool and frontend starts."""
