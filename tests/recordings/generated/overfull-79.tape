version 1
seed 79
length 25
1 press p
3 press down
5 press space
7 press right
9 press right
11 press right
13 press right
15 press right
17 press down
19 press down
21 press left
23 press down
