version 1
unpaused
length 570
2 press p
6 press right
8 press right
280 press down
520 press p
522 down shift
522 press left
524 up shift
524 press up
526 press escape
540 press a
542 press enter
556 press escape
