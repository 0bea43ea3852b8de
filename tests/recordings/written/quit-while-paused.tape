version 1
unpaused
length 46
2 press p
6 press p
12 press escape
14 press y
24 press p
34 press p
40 press right
