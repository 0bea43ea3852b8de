version 1
unpaused
length 84
2 press p
6 press space
8 down shift
8 press right
10 up shift
10 press space
12 press space
14 press space
18 down shift
18 press left
20 up shift
20 press space
22 down shift
22 press up
24 up shift
56 down shift
56 press down
58 up shift
58 press space
60 press left
62 press space
64 press space
72 press up
74 press up
76 down shift
76 press left
78 up shift
78 press space
