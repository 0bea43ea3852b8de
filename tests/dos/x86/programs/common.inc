; Every program notes words with `note`, and ends with `jmp finish`, which writes them to RESULT.BIN.

cpu 286
org 100h

BIOS_TICKS equ 46Ch

%macro note 1
    push word %1
    call add_note
%endmacro

%macro note_al 0
    xor ah, ah
    note ax
%endmacro

; The error code, or FFFFh for success. Keeps AX.
%macro note_error 0
    push ax
    jc %%failed
    mov ax, -1
%%failed:
    note ax
    pop ax
%endmacro

%macro send 2
    mov al, %2
    out %1, al
%endmacro

%macro service 2
    mov ax, %2
    int %1
%endmacro

%macro dos 1
    service 21h, %1
%endmacro

; Points a vector at a handler, and keeps the old one in `old_vector`.
%macro hook 2
    dos 3500h + %1
    mov [old_vector], bx
    mov [old_vector + 2], es
    mov dx, %2
    dos 2500h + %1
%endmacro

%macro unhook 1
    push ds
    lds dx, [old_vector]
    dos 2500h + %1
    pop ds
%endmacro

    jmp main

old_vector: dd 0
notes_end: dw notes
result_name: db "RESULT.BIN", 0
notes equ 8000h

add_note:
    push bp
    mov bp, sp
    push bx
    mov bx, [cs:notes_end]
    push word [bp + 4]
    pop word [cs:bx]
    add word [cs:notes_end], 2
    pop bx
    pop bp
    ret 2

; Spins until the BIOS has counted CX more ticks.
wait_ticks:
    push ds
    push 0
    pop ds
.next:
    mov ax, [BIOS_TICKS]
.same:
    cmp ax, [BIOS_TICKS]
    je .same
    loop .next
    pop ds
    ret

finish:
    xor cx, cx
    mov dx, result_name
    dos 3C00h
    mov bx, ax
    mov dx, notes
    mov cx, [notes_end]
    sub cx, dx
    dos 4000h
    dos 3E00h
    dos 4C00h
