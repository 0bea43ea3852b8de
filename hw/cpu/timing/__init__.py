"""How long each instruction takes: a table and a bus unit for each processor."""
