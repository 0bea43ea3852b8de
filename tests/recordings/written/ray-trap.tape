version 1
unpaused
length 8
2 press p
