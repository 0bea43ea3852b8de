version 1
unpaused
length 96
2 press p
