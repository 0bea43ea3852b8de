version 1
unpaused
length 44
2 press p
6 press right
12 press down
14 press up
20 press up
22 press down
28 press left
30 press right
36 press right
