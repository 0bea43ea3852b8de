version 1
unpaused
length 80
2 press p
6 press right
8 press right
10 press right
12 press right
14 press right
16 press right
18 press right
20 press right
22 press right
24 press right
26 press right
28 press right
30 press right
44 press right
52 press left
54 press left
