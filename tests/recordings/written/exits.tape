version 1
unpaused
length 36
2 press p
6 press up
8 press left
10 press down
12 press right
14 press up
16 press right
18 press up
20 press down
22 press down
24 press left
26 press left
28 press up
