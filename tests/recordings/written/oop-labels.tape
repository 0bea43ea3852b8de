version 1
unpaused
length 66
2 press p
