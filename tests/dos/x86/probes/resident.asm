; Stays resident, and answers INT 2Fh AH=C7h with a count. With an argument it stays by INT 27h.
%include "report.inc"

old_vector: dd 0
calls: db 0

handler:
    cmp ah, 0C7h
    je .ours
    jmp far [cs:old_vector]
.ours:
    inc byte [cs:calls]
    mov al, [cs:calls]
    iret

main:
    dos 352Fh
    mov [old_vector], bx
    mov [old_vector + 2], es
    mov dx, handler
    dos 252Fh
    mov es, [2Ch]
    dos 4900h
    report_error "resident frees its environment"
    call flush
    cmp byte [80h], 0
    jne .old_way
    mov dx, 100h
    dos 3103h
.old_way:
    mov dx, 1000h
    int 27h
