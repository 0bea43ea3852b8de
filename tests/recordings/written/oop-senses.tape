version 1
unpaused
length 62
2 press p
6 press right
8 press right
10 press right
12 press down
14 press down
16 press down
18 press left
20 press left
22 press up
24 press up
26 press left
28 press left
30 press up
32 press right
