version 1
unpaused
length 20
2 press p
6 press right
