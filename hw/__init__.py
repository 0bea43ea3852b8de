"""The PC: one device per module, wired together by `hw.machine`."""
