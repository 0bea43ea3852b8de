version 1
unpaused
length 28
2 press p
6 press t
8 press t
10 press t
12 press t
14 press t
16 press t
18 press t
20 press t
22 press t
