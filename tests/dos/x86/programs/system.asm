; Memory blocks, the time of day, divide errors, and code that changes itself.
%include "common.inc"

PAGE equ 5000h

errors: dw 0

on_divide_error:
    inc word [errors]
    mov cl, 1
    iret

main:
    mov bx, 10h
    dos 4800h
    note_error
    mov bx, 1000h
    dos 4A00h
    note_error
    mov bx, 10h
    dos 4800h
    mov es, ax
    mov bx, cs
    sub ax, bx
    note ax
    mov bx, 0FFFFh
    dos 4A00h
    note_error
    dos 4900h
    note_error

    mov cx, 1
    call wait_ticks
    mov cx, 600000 >> 16
    mov dx, 600000 & 0FFFFh
    service 1Ah, 0100h
    dos 2C00h
    note cx
    note dx
    mov cx, 1992
    mov dx, 021Dh
    dos 2B00h
    dos 2A00h
    note dx
    note_al

    hook 0, on_divide_error
%rep 3
    mov ax, 7
    mov cl, 0
    div cl
%endrep
    unhook 0
    note [errors]

    ; A page that has held only data becomes code, and is then changed.
    mov word [PAGE], 01B8h
    mov word [PAGE + 2], 0C300h
    call PAGE
    note ax
    inc byte [PAGE + 1]
    call PAGE
    note ax
    jmp finish
