; Reads the VGA's registers back, and asks the video BIOS about its fonts.
%include "report.inc"

%macro read_register 3
    mov dx, %2
    mov al, %3
    out dx, al
    inc dx
    in al, dx
    report_byte %1, al
%endmacro

%macro read_all 3
    xor bx, bx
%%next:
    report_byte {%1, " index"}, bl
    read_register "  holds", %2, bl
    inc bx
    cmp bx, %3
    jb %%next
%endmacro

%macro send 2
    mov dx, %1
    mov al, %2
    out dx, al
%endmacro

; The sum of the bytes of the full block tells the height of a font, whatever its shapes.
%macro font 3
    mov bh, %1
    service 10h, 1130h
    report {"font ", %2, " CX"}, cx
    report_byte "  DL", dl
    mov ax, [es:bp + %3]
    report "  the full block starts with", ax
%endmacro

main:
    service 10h, 0003h
    mov dx, 3CCh
    in al, dx
    report_byte "3CCh", al
    read_all "sequencer", 3C4h, 5
    read_all "graphics", 3CEh, 9
    read_all "CRTC", 3D4h, 19h
    mov dx, 3C6h
    in al, dx
    report_byte "DAC mask", al
    mov dx, 3CEh
    mov ax, 0204h
    out dx, ax
    in al, dx
    report_byte "graphics index written", al
    read_register "graphics register written", 3CEh, 4
    mov dx, 3CEh
    mov ax, 0004h
    out dx, ax

    send 3C8h, 20
    send 3C9h, 1
    send 3C9h, 2
    send 3C9h, 3
    mov dx, 3C8h
    in al, dx
    report_byte "write index after a colour", al
    send 3C7h, 1
    send 3C8h, 40
    mov dx, 3C9h
    mov cx, 3
.read:
    in al, dx
    report_byte "level of colour 1, with the write index elsewhere", al
    loop .read
    send 3C9h, 7
    send 3C9h, 8
    send 3C9h, 9
    mov bx, 40
    service 10h, 1015h
    report "green and blue of the colour written after that", cx

    font 2, "8x14", 219 * 14
    font 3, "8x8", 219 * 8
    font 4, "8x8, upper half", (219 - 128) * 8
    font 6, "8x16", 219 * 16
    font 0, "of INT 1Fh", (219 - 128) * 8
    mov bh, 1
    service 10h, 1130h
    push 0
    pop ds
    sub bp, [43h * 4]
    push cs
    pop ds
    report "font 1 less INT 43h", bp
    mov bl, 10h
    service 10h, 1200h
    report "EGA information BX", bx
    report "EGA information CX", cx
    jmp finish
