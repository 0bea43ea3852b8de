"""A run as a stream of events, and the formats that it can be exported in."""
