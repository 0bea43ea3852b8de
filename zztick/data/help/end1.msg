
  Thank you for playing ZZT with zztick.

  Did you know? A game tick usually lasts two
  beats of the PC's timer: 109.85 milliseconds.
