; Starts other programs, and watches what becomes of their memory.
%include "report.inc"

block: dw 0, tail, 0, 5Ch, 0, 6Ch, 0
tail: db 4, " a b", 13
no_tail: db 0, 13
room: dw 0

%macro run 1
    push cs
    pop es
    call flush
    mov bx, block
    dos_path 4B00h, %1
    push cs
    pop ds
    report_error {"run ", %1}
%endmacro

%macro after 0
    dos 4D00h
    report "  status", ax
    mov bx, -1
    dos 4800h
    xchg bx, [room]
    sub bx, [room]
    cmp bx, 100h
    sbb ax, ax
    inc ax
    report "  took lasting memory", ax
%endmacro

main:
    mov [block + 4], cs
    mov [block + 8], cs
    mov [block + 12], cs
    run "CHILD.COM"
    push cs
    pop es
    shrink
    mov ax, cs
    dec ax
    mov es, ax
    report "size in the memory block's header", [es:3]
    mov bx, -1
    dos 4800h
    mov [room], bx
    run "NONE.COM"
    run "CHILD.COM"
    after
    mov word [block + 2], no_tail
    run "RESIDENT.COM"
    after
    run "CHILD.COM"
    after
    dos 6200h
    mov ax, cs
    sub ax, bx
    report "CS less PSP", ax
    jmp finish
