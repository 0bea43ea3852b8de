; Counts file handles, uses them against their modes, and asks for a file's date.
%include "report.inc"

FOUND equ 80h

count_handles:
    xor si, si
.more:
    dos_path 3D00h, "F.TXT"
    jc .full
    inc si
    cmp si, 300
    jb .more
.full:
    report_error "one too many"
    push si
    cmp si, 25
    jbe .few
    mov si, 25
.few:
    report "files opened, up to 25", si
    pop si
    lea bx, [si + 4]
.close:
    dos 3E00h
    dec bx
    cmp bx, 5
    jae .close
    ret

main:
    shrink
    xor cx, cx
    dos_path 3C00h, "F.TXT"
    mov bx, ax
    mov cx, 6
    dos_path 4000h, "abcdef"
    dos 3E00h
    call count_handles

    dos_path 3D00h, "F.TXT"
    mov bx, ax
    mov cx, 2
    dos_path 4000h, "XY"
    report_error "write through a read-only handle"
    xor cx, cx
    dos 4000h
    report_error "cut through a read-only handle"
    mov cx, 2
    mov dx, buffer
    dos 3F00h
    report "the file starts with", [buffer]
    dos 4400h
    and dx, 80h
    report "is a device", dx
    dos 4500h
    report "duplicate", ax
    xchg bx, ax
    push ax
    mov cx, 2
    mov dx, buffer
    dos 3F00h
    report "the duplicate goes on with", [buffer]
    dos 3E00h
    pop bx
    mov dx, buffer
    dos 3F00h
    report "the first goes on with", [buffer]
    dos 5700h
    mov si, cx
    mov di, dx
    dos 3E00h

    xor cx, cx
    dos_path 4E00h, "F.TXT"
    report "size found", [FOUND + 26]
    sub di, [FOUND + 24]
    report "date by handle less date found", di
    sub si, [FOUND + 22]
    report "time by handle less time found", si
    cmp word [FOUND + 24], 21h
    sbb ax, ax
    report "the date is before 1980", ax

    dos_path 3D01h, "F.TXT"
    mov bx, ax
    mov cx, 2
    mov dx, buffer
    dos 3F00h
    report_error "read through a write-only handle"
    dos 3E00h
    dos_path 3D07h, "F.TXT"
    report_error "open in no known mode"

    mov bx, 30
    dos 6700h
    report_error "ask for 30 handles"
    call count_handles
    jmp finish
