"""The program as a whole: start-up, the title screen and the game loop."""
