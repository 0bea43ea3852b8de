version 1
unpaused
length 66
2 press p
6 down shift
6 press up
8 up shift
8 down shift
8 press left
10 up shift
10 down shift
10 press right
12 up shift
12 down shift
12 press down
14 up shift
20 down shift
20 press up
22 up shift
