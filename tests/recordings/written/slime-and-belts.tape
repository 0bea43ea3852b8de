version 1
unpaused
length 92
2 press p
10 press right
