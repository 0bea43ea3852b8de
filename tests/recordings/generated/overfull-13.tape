version 1
seed 13
length 15
1 press p
3 press up
5 press up
7 press space
9 down shift
9 press right
11 up shift
13 press up
