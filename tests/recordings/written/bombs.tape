version 1
unpaused
length 152
2 press p
6 press right
8 press right
10 press right
