version 1
unpaused
length 106
2 press p
