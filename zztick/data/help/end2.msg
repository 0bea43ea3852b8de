
  Thank you for playing ZZT with zztick.

  Did you know? The tick counter wraps at 420,
  so only 24 cycles keep an even beat.
