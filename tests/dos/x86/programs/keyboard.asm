; Takes the keyboard's answer to a command in a handler of IRQ1, and fills the BIOS's ring.
%include "common.inc"

received: dw 0
in_service: dw 0

handler:
    push ax
    send 20h, 0Bh
    in al, 20h
    mov [cs:in_service], al
    in al, 60h
    mov [cs:received], al
    send 20h, 20h
    pop ax
    iret

main:
    hook 9, handler
    send 60h, 0F4h
    mov cx, 2
    call wait_ticks
    note [received]
    note [in_service]
    in al, 64h
    and al, 1
    note_al
    unhook 9

    mov cx, 1E00h
.stuff:
    inc cx
    service 16h, 0500h
    test al, al
    jz .stuff
    note cx
    service 16h, 0
    note ax
.drain:
    service 16h, 0100h
    jz finish
    service 16h, 0
    jmp .drain
