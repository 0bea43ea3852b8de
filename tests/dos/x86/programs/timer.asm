; Speeds up counter 0 behind a handler of IRQ0, masks it, and fires it once in mode 0.
%include "common.inc"

count: dw 0
in_service: db 0

handler:
    push ax
    send 20h, 0Bh
    in al, 20h
    mov [cs:in_service], al
    inc word [cs:count]
    test byte [cs:count], 3
    jz .chain
    send 20h, 20h
    pop ax
    iret
.chain:
    pop ax
    jmp far [cs:old_vector]

read_counter:
    send 43h, 0
    in al, 40h
    mov ah, al
    in al, 40h
    xchg al, ah
    ret

; Spins until counter 0 has started over CX times.
wait_wraps:
    call read_counter
.again:
    mov bx, ax
    call read_counter
    cmp ax, bx
    jbe .again
    loop .again
    ret

%macro program 2
    send 43h, %1
    send 40h, (%2) & 0FFh
    send 40h, (%2) >> 8
%endmacro

main:
    hook 8, handler
    program 34h, 16384
    mov cx, 1
    call wait_ticks
    mov word [count], 0
    mov cx, 5
    call wait_ticks
    note [count]
    mov al, [in_service]
    note_al

    in al, 21h
    or al, 1
    out 21h, al
    mov word [count], 0
    mov cx, 3
    call wait_wraps
    note [count]
    send 20h, 0Ah
    in al, 20h
    and al, 1
    note_al
    in al, 21h
    and al, ~1
    out 21h, al
    mov cx, 100
    loop $
    note [count]

    program 30h, 2000
    mov word [count], 0
    mov dx, 10
.spin:
    mov cx, 60000
    loop $
    dec dx
    jnz .spin
    note [count]

    program 36h, 0
    unhook 8
    jmp finish
