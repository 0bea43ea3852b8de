; Finds expanded memory in both usual ways, and takes pages through their life.
%include "report.inc"

handle: dw 0
frame: dw 0

%macro ems 2
    mov dx, [handle]
    service 67h, %2
    report_byte %1, ah
%endmacro

%macro map 2
    mov bx, %2
    mov dx, [handle]
    service 67h, 4400h + %1
%endmacro

; Length, then for each end: kind, handle, offset, and segment or page.
move:
    dd 4
    db 1
.handle:
    dw 0, 3FFEh, 4
    db 0
    dw 0, buffer
.segment:
    dw 0
pairs: dw 5, 0, 2, 1

main:
    dos 3567h
    push es
    pop ds
    mov si, 10
    report "driver name starts", [si]
    report "driver name ends", [si + 6]
    push cs
    pop ds
    dos_path 3D00h, "EMMXXXX0"
    report_error "open the device"
    mov bx, ax
    dos 4400h
    and dx, 80h
    report "is a device", dx
    dos 4407h
    report_byte "is ready", al
    dos 3E00h

    ems "status", 4000h
    ems "version", 4600h
    report_byte "  is", al
    ems "frame", 4100h
    report "  is at", bx
    mov [frame], bx
    mov es, bx
    ems "count", 4200h
    mov di, bx
    xor bx, bx
    ems "allocate nothing", 4300h
    lea bx, [di + 1]
    ems "allocate too much", 4300h
    mov bx, 40
    ems "allocate", 4300h
    report "  handle", dx
    mov [handle], dx
    ems "count", 4200h
    sub di, bx
    report "  fewer by", di
    ems "pages of the handle", 4C00h
    report "  are", bx

    xor si, si
.fill:
    map 0, si
    lea ax, [si + 1100h]
    mov [es:0], ax
    not ax
    mov [es:3FFEh], ax
    inc si
    cmp si, 40
    jb .fill
    map 3, 7
    report "page 7 in the last place", [es:0C000h]
    map 1, 39
    report "page 39 in the second place as well", [es:7FFEh]
    map 0, 1
    mov bx, 40
    ems "map a page past the end", 4400h
    xor bx, bx
    ems "map to a fifth place", 4404h
    ems "save the map", 4700h
    ems "save it again", 4700h
    map 0, 2
    ems "restore the map", 4800h
    report "  shows", [es:0]
    ems "restore it again", 4800h
    mov si, pairs
    mov cx, 2
    ems "map two at once", 5000h
    report "  first", [es:0]
    report "  second", [es:4000h]
    mov word [es:0], 0ABCDh
    mov [move.segment], cs
    mov ax, [handle]
    mov [move.handle], ax
    mov si, move
    ems "copy across two pages", 5700h
    report "  first", [buffer]
    report "  second", [buffer + 2]
    mov bx, 50
    ems "grow", 5100h
    map 2, 7
    report "  page 7 still holds", [es:8000h]
    mov bx, -1
    ems "unmap", 4402h
    ems "free", 4500h
    ems "free again", 4500h
    xor bx, bx
    ems "map from a freed handle", 4400h
    ems "no such function", 3F00h
    jmp finish
