version 1
unpaused
length 26
2 press p
