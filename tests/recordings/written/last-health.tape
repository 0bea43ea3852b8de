version 1
unpaused
length 92
2 press p
6 press p
8 press right
10 press q
12 press n
74 press p
82 press escape
