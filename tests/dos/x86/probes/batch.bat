@echo off
rem A comment, and then programs with and without their extensions.
child first  %1 /x
RESIDENT
CHILD.COM/y
if errorlevel 8 child not-run
if errorlevel 7 child status-seven
if not exist LIB\A.OBJ child not-run
if exist LIB\*.OBJ child found
if "%2"=="two" goto skip
child not-run
:skip
set zzvalue=some text
missing program
cd lib
..\child %zzvalue%
cd \
resident old
call other.bat inner
shift
child %1 > nul
other last
child not-run
