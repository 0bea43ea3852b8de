version 1
unpaused
length 108
2 press p
26 press right
28 press down
50 press left
52 press left
54 press up
56 press up
