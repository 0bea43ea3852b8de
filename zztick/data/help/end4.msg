
  Thank you for playing ZZT with zztick.

  Did you know? A random step goes east or west
  twice as often as north or south.
