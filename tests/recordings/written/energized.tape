version 1
unpaused
length 182
2 press p
6 press right
8 press right
10 press right
12 press right
14 press right
16 press right
18 press right
20 down shift
20 press right
22 up shift
22 press right
30 down shift
30 press down
32 up shift
