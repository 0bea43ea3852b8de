
  Thank you for playing ZZT with zztick.

  Did you know? A flashing message takes up one
  of a board's 150 stats for as long as it shows.
