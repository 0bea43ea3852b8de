"""The command line, the window, the terminal and the debugger."""
