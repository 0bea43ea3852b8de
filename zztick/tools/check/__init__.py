"""`zztick check`: finds races, faulty code, limits and crashes in a world, unaided."""
