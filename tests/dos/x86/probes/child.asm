; Tells its name, arguments and folder and whether RESIDENT.COM answers, and exits with status 7.
%include "report.inc"

main:
    mov si, 81h
    report_text "child's arguments"
    mov si, buffer
    xor dx, dx
    dos 4700h
    report_text "  folder"
    mov ds, [2Ch]
    xor si, si
.variable:
    cmp word [si], "ZZ"
    jne .skip
    report_text "  variable"
.skip:
    lodsb
    test al, al
    jnz .skip
    cmp byte [si], 0
    jne .variable
    add si, 3
    report_text "  name"
    push cs
    pop ds
    dos 6200h
    mov ax, cs
    sub ax, bx
    report "  CS less PSP", ax
    service 2Fh, 0C700h
    report_byte "  resident's count of calls", al
    call flush
    dos_path 3D00h, "C:\RESULT.TXT"
    report "  handle, left open", ax
    call flush
    dos 4C07h
