; Takes a file through its life.
%include "common.inc"

first: db "long-name.text", 0
second: db "C:\B.DAT", 0
pattern: db "*.TEX", 0
nowhere: db "NO\FILE", 0
null: db "NUL.SAV", 0
text: db "abcdef"
buffer: dw 0, 0

main:
    mov dx, first
    dos 3D00h
    note_error
    xor cx, cx
    dos 3C00h
    mov bx, ax
    note bx
    mov cx, 6
    mov dx, text
    dos 4000h
    note ax
    mov cx, -1
    mov dx, -2
    dos 4202h
    note ax
    mov cx, 4
    mov dx, buffer
    dos 3F00h
    note ax
    note [buffer]
    dos 3E00h
    dos 3E00h
    note_error

    xor cx, cx
    mov dx, pattern
    dos 4E00h
    note_error
    note [80h + 26]
    note [80h + 30 + 7]
    dos 4F00h
    note_error

    mov dx, first
    mov di, second
    dos 5600h
    note_error
    dos 4100h
    note_error
    mov dx, second
    dos 4100h
    note_error
    mov dx, nowhere
    dos 3C00h
    note_error

    mov dx, null
    dos 3D02h
    mov bx, ax
    dos 4400h
    and dx, 80h
    note dx
    mov cx, 6
    mov dx, text
    dos 4000h
    note ax
    jmp finish
