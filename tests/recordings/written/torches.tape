version 1
unpaused
length 430
2 press p
6 press t
8 press right
10 press t
12 press right
14 press right
16 press t
18 press t
20 press right
22 press right
24 press right
26 press down
28 press down
30 press down
422 press right
