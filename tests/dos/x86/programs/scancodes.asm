; Notes each byte that IRQ1 brings, until Escape is released.
%include "common.inc"

last: db 0

handler:
    push ax
    in al, 60h
    mov [cs:last], al
    note_al
    send 20h, 20h
    pop ax
    iret

main:
    hook 9, handler
.wait:
    hlt
    cmp byte [last], 81h
    jne .wait
    unhook 9
    jmp finish
