version 1
seed 1
world-sha256 f20966511a18c9998ee1b336b74e57d7eab86536df27b5e691b64933f23ac526
length 149
9 down p
9 up p
23 down right
23 up right
29 down right
29 up right
38 down down
39 up down
49 down down
50 up down
59 down right
59 up right
67 down right
67 up right
73 down right
74 up right
83 down right
83 up right
91 down up
91 up up
97 down up
97 up up
