version 1
unpaused
length 80
2 press p
6 press right
24 press down
26 press up
36 press left
38 press right
48 press right
50 press left
60 press up
62 press down
72 press down
