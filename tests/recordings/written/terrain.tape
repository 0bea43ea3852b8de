version 1
unpaused
length 168
2 press p
6 press up
8 press up
34 press left
36 press left
62 press down
64 press down
114 press right
116 press right
118 press up
120 press down
122 press right
124 press up
126 press down
128 press right
130 press up
132 press up
134 press down
136 press down
138 press right
140 press right
142 press right
150 press down
152 press down
154 press right
156 press up
158 press right
160 press down
