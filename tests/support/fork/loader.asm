; Stays resident, and after each change of video mode loads a font and turns blinking off.
; Every line of the font is the first character of the command line.
cpu 8086
org 100h

    jmp install

old_vector: dd 0

handler:
    test ah, ah
    jz .set_mode
    jmp far [cs:old_vector]
.set_mode:
    pushf
    call far [cs:old_vector]
    push es
    push cs
    pop es
    mov bp, font
    mov bx, 0E00h
    mov cx, 256
    xor dx, dx
    mov ax, 1100h
    int 10h
    xor bx, bx
    mov ax, 1003h
    int 10h
    pop es
    iret

install:
    mov al, [82h]
    mov di, font
    mov cx, 256 * 14
    rep stosb
    mov ax, 3510h
    int 21h
    mov [old_vector], bx
    mov [old_vector + 2], es
    mov dx, handler
    mov ax, 2510h
    int 21h
    mov dx, font + 256 * 14
    int 27h

font:
