version 1
unpaused
length 146
2 press p
