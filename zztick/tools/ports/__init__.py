"""For the developers of ports: states tick by tick, comparing with them, and a test suite."""
