; Makes, enters, searches and removes folders. LIB\A.OBJ and LIB\DEEP\B.OBJ are there at the start.
%include "report.inc"

FOUND equ 80h
FOLDERS equ 10h

%macro where 1
    mov si, buffer
    xor dx, dx
    dos 4700h
    report_text %1
%endmacro

%macro try_open 1
    dos_path 3D00h, %1
    report_error {"open ", %1}
    jc %%failed
    mov bx, ax
    dos 3E00h
%%failed:
%endmacro

%macro try 3
    xor cx, cx
    dos_path %2, %3
    report_error {%1, " ", %3}
%endmacro

%macro search 2
    mov cx, %2
    dos_path 4E00h, %1
    report_error {"search ", %1}
    call list
%endmacro

list:
    jc .done
    mov si, FOUND + 30
    report_text "  name"
    mov al, [FOUND + 21]
    and al, FOLDERS
    report_byte "  is a folder", al
    dos 4F00h
    jmp list
.done:
    ret

main:
    where "at the start"
    try_open "lib\a.obj"
    try_open "LIB/DEEP/B.OBJ"
    try_open "LIB\NONE.OBJ"
    try_open "NONE\A.OBJ"
    try_open "LIB\DEEP\..\.\A.OBJ"
    try "enter", 3B00h, "NONE"
    try "enter", 3B00h, "LIB\A.OBJ"
    try "enter", 3B00h, "lib\deep"
    where "now in"
    try_open "B.OBJ"
    try_open "C:B.OBJ"
    try_open "..\A.OBJ"
    try_open "\LIB\A.OBJ"
    try_open "\B.OBJ"
    try "enter", 3B00h, ".."
    where "now in"
    search "*.*", 0
    search "*.*", FOLDERS
    dos 4F00h
    report_error "past the last"
    search "DEEP\*.OBJ", FOLDERS
    search "DEEP", FOLDERS
    search "NONE\*.*", FOLDERS
    search "*.NO", FOLDERS
    try "enter", 3B00h, "C:\"
    where "now in"
    search "L*", FOLDERS

    try "make", 3900h, "longer-name"
    try "make", 3900h, "LONGER-N"
    try "make", 3900h, "NONE\NEW"
    dos_path 4300h, "LONGER-N"
    and cx, FOLDERS
    report "it is a folder", cx
    try "create", 3C00h, "LONGER-N\F.TXT"
    mov bx, ax
    dos 3E00h
    try "remove", 3A00h, "LONGER-N"
    point di, "LIB\DEEP\G.TXT"
    try "move", 5600h, "LONGER-N\F.TXT"
    try_open "LIB\DEEP\G.TXT"
    try "enter", 3B00h, "LONGER-N"
    try "enter", 3B00h, "\"
    try "remove", 3A00h, "LONGER-N"
    try "remove", 3A00h, "LONGER-N"
    try "delete", 4100h, "LIB\DEEP\G.TXT"
    try "delete", 4100h, "LIB\DEEP\B.OBJ"
    search "LIB\DEEP\*.*", FOLDERS
    point si, "lib\..\lib\x.y"
    mov di, buffer
    dos 6000h
    mov si, buffer
    report_text "full name"
    jmp finish
