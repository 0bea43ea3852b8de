version 1
board 1
world-sha256 ffdfcfb878cf5d73b781343e0d83ed12ffc9570094aa9f20624b3875554540c2
length 3
1 press p
