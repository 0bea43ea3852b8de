"""One case for each part of ZZT-OOP. A paragraph is a tile of a world's text, and its program."""

from typing import Final

PROGRAMS: Final = {
    "oop-moving": """
object cycle=1
/n/e?s?w?w/i
#try e idle
#go opp flow
#restart

object cycle=2
#walk e
#end
:thud
#walk cw flow

object cycle=3
?seek?ccw seek
#restart

boulder
""",
    "oop-counters": """
object cycle=1
#give gems 2
#give score 300
#take ammo 15 poor
#take health 7
/i
#restart
:poor
#give torches 1
#take gems 999 give ammo 20
#give score 32000
/i
#restart
""",
    "oop-flags": """
object cycle=1
#set one
#if one set two
/i
#clear one
#if not one then give gems 1
#if not not two clear two
/i
#set a
#set b
#set c
#set d
#set e
#set f
#set g
#set h
#set i
#set j
#set eleventh
/i
#clear c
#restart
""",
    "oop-conditions": """
object cycle=1
#if alligned give score 1
#if contact give gems 1
#if blocked seek give ammo 1
#if energized give torches 1
#if any green gem give health 1
/i
#restart

gem green

energizer
""",
    "oop-labels": """
object cycle=2
:step
#zap step
#char 49
/i#step
:step
#zap step
#char 50
/i#step
:step
#cycle 1
#restore step
/i#step
""",
    "oop-sending": """
object cycle=3
@boss
#hand:work
/i
#others:rest
/i
#all:wake
:wake
/i#restart

object cycle=1
@hand
#end
:work
#lock
#give gems 1
/i/i/i/i
#unlock
#end
:rest
#give score 1

object cycle=2
#bind hand
""",
    "oop-placing": """
object cycle=2
#put n red boulder
#put e gem
/i
#put s fake
#change red boulder blue sliderew
/i?seek
#change gem purple key
#put w empty
#restart

object cycle=3
/i/i/i
#become green breakable

object cycle=3
/i/i/i/i/i
#die
""",
    "oop-events": """
object cycle=3
#shoot seek
/i/i#restart
:shot
#give score 10
#restart
:touch
#throwstar opp seek
#restart

object cycle=1
#end
:bombed
#give gems 5
#end
:energize
#give ammo 5
#end
:touch
#give torches 1

bomb

energizer
""",
    "oop-messages": """
object cycle=3
One line flashes.
/i/i/i/i/i/i/i/i/i/i
#restart

object cycle=1
#end
:touch
Good day.
""",
    "oop-errors": """
object cycle=2
/i#nonsense

object cycle=3
/i/i/i/up

object cycle=3
/i/i/i/i/i/i#put n teapot

object cycle=3
#give score 1
#restart
""",
    "oop-windows": """
object cycle=1
#end
:touch
!gem;A gem
!ammo;Some ammo
#end
:gem
#give gems 1
#end
:ammo
#give ammo 1

object cycle=3
/i/i/i/i
!yes;Yes
!no;No
#end
:yes
#set yes
:no
#restart

scroll
A scroll opens a window,
and then it is gone.
""",
    "oop-chance": """
object cycle=1
?rnd?rndns?rndne?rndp n?cw rnd
#restart
""",
}
