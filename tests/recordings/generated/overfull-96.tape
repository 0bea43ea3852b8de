version 1
seed 96
length 25
1 press p
3 press up
5 press left
7 press up
9 press up
11 press right
13 press up
15 press up
17 press down
19 press down
21 press down
23 press space
