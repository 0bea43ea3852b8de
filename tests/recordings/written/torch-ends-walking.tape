version 1
unpaused
length 26
2 press p
6 press right
8 press right
10 press right
12 press right
14 press right
16 press right
18 press right
20 press right
