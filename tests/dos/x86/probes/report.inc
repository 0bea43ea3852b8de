; A probe adds lines of "label: value" to RESULT.TXT with `report`, and ends with `jmp finish`.

cpu 286
org 100h

; Keeps every register and flag.
%macro report 2
    push word %2
    call add_line
    db %1, 0
%endmacro

%macro report_byte 2
    mov [cs:one_byte], %2
    report {%1}, [cs:one_byte]
%endmacro

; The error code, or FFFFh for success.
%macro report_error 1
    push ax
    jc %%failed
    mov ax, -1
%%failed:
    report {%1}, ax
    pop ax
%endmacro

; The text at DS:SI, up to a control code.
%macro report_text 1
    call add_text_line
    db %1, 0
%endmacro

; A word of the BIOS data area, or its low byte.
%macro report_bios 2-3 0FFFFh
    push ds
    push ax
    push 40h
    pop ds
    mov ax, [%2]
    and ax, %3
    report {%1}, ax
    pop ax
    pop ds
%endmacro

%macro service 2
    mov ax, %2
    int %1
%endmacro

%macro dos 1
    service 21h, %1
%endmacro

; Points a register at a text.
%macro point 2+
    call %%over
    db %2, 0
%%over:
    pop %1
%endmacro

%macro dos_path 2
    point dx, %2
    dos %1
%endmacro

%macro shrink 0
    mov bx, 1000h
    dos 4A00h
%endmacro

    jmp main

lines equ 8000h
buffer equ 0C000h
lines_end: dw lines
one_byte: dw 0
digits: db "0123456789ABCDEF"

add_byte:
    mov [cs:di], al
    inc di
    ret

; Copies the label at CS:SI.
add_label:
    mov di, [cs:lines_end]
    cld
.next:
    cs lodsb
    test al, al
    jz .done
    call add_byte
    jmp .next
.done:
    mov [bp + 18], si
    mov al, ":"
    call add_byte
    mov al, " "
    jmp add_byte

end_line:
    mov al, 10
    call add_byte
    mov [cs:lines_end], di
    ret

add_line:
    pushf
    pusha
    mov bp, sp
    mov si, [bp + 18]
    call add_label
    mov cx, 4
.digit:
    rol word [bp + 20], 4
    mov bx, [bp + 20]
    and bx, 15
    mov al, [cs:digits + bx]
    call add_byte
    loop .digit
    call end_line
    popa
    popf
    ret 2

add_text_line:
    pushf
    pusha
    mov bp, sp
    mov si, [bp + 18]
    call add_label
    mov si, [bp + 2]
    mov al, "["
.next:
    call add_byte
    lodsb
    cmp al, " "
    jae .next
    mov al, "]"
    call add_byte
    call end_line
    popa
    popf
    ret

; Appends the lines so far, so that several programs can share the file.
flush:
    push cs
    pop ds
    xor cx, cx
    point dx, "C:\RESULT.TXT"
    dos 3D01h
    jnc .open
    dos 3C00h
.open:
    mov bx, ax
    xor dx, dx
    dos 4202h
    mov dx, lines
    mov cx, [lines_end]
    sub cx, dx
    mov [lines_end], dx
    dos 4000h
    dos 3E00h
    ret

finish:
    call flush
    dos 4C00h
