version 1
unpaused
length 30
2 press p
6 press right
8 press right
10 press down
12 press down
14 press left
16 press left
18 press up
20 press up
22 press left
24 press up
