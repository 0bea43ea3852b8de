"""What each release promised, and files that it wrote, in a folder named after its version.

Nothing in those folders is ever changed: a test that fails here has found a broken promise.
"""
