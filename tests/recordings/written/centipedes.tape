version 1
unpaused
length 162
2 press p
22 down shift
22 press right
24 up shift
40 down shift
40 press down
42 up shift
