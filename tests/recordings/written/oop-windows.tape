version 1
unpaused
length 150
2 press p
6 press up
16 press enter
34 press down
36 press down
38 press enter
56 press escape
66 press left
76 press down
78 press down
80 press enter
90 press down
100 press escape
114 press right
122 press right
132 press enter
