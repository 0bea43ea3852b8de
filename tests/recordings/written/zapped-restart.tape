version 1
unpaused
length 34
2 press p
