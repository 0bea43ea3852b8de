; Times the beam, and reads back through the ports what the BIOS has set.
%include "common.inc"

glyph: times 16 db 0A5h
colour: db 1, 2, 3

%macro register 3
    mov dx, %1
    mov ax, (%3) << 8 | %2
    out dx, ax
%endmacro

; Notes attribute register AH.
note_attribute:
    mov dx, 3DAh
    in al, dx
    mov dx, 3C0h
    mov al, ah
    or al, 20h
    out dx, al
    inc dx
    in al, dx
    note_al
    ret

wait_retrace:
    mov dx, 3DAh
.during:
    in al, dx
    test al, 8
    jnz .during
.before:
    in al, dx
    test al, 8
    jz .before
    ret

main:
    mov cx, 1
    call wait_ticks
    call wait_retrace
    service 1Ah, 0
    mov bx, dx
    mov cx, 25
.frame:
    call wait_retrace
    loop .frame
    service 1Ah, 0
    sub dx, bx
    note dx

    mov ah, 6
    call note_attribute
    mov ah, 10h
    call note_attribute
    mov bl, 0
    service 10h, 1003h
    mov ah, 10h
    call note_attribute

    mov bx, 5
    mov cx, 1
    mov dx, colour
    service 10h, 1012h
    mov dx, 3C7h
    mov al, 5
    out dx, al
    mov dx, 3C9h
%rep 3
    in al, dx
    note_al
%endrep

    mov bx, 1000h
    mov cx, 1
    mov dx, 1
    mov bp, glyph
    service 10h, 1100h
    register 3C4h, 2, 4
    register 3C4h, 4, 7
    register 3CEh, 4, 2
    register 3CEh, 5, 0
    register 3CEh, 6, 4
    push 0A000h
    pop es
    note [es:1 * 32]
    note [es:0DBh * 32]

    mov bl, 30h
    service 10h, 1201h
    service 10h, 1
    service 10h, 0F00h
    note ax
    mov bh, 0
    service 10h, 1130h
    note cx
    mov dx, 0127h
    service 10h, 0200h
    service 10h, 0E00h + "x"
    service 10h, 0300h
    note dx
    push 0B800h
    pop es
    note [es:(40 + 39) * 2]
    service 10h, 3
    jmp finish
