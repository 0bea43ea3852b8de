version 1
seed 100
length 3
1 press p
