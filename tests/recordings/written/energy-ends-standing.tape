version 1
unpaused
length 30
2 press p
