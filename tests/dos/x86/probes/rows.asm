; Sets each count of scan lines with each font, which gives 25, 28, 43 and 50 rows.
%include "report.inc"

%macro crtc 2
    mov dx, 3D4h
    mov al, %2
    out dx, al
    inc dx
    in al, dx
    report_byte %1, al
%endmacro

%macro mode 4
    mov bl, 30h
    service 10h, %2
    report_byte %1, al
    service 10h, %3
%if %4
    xor bx, bx
    service 10h, %4
%endif
    call describe
%endmacro

describe:
    report_bios "  last row", 84h, 0FFh
    report_bios "  cell height", 85h
    report_bios "  page size", 4Ch
    report_bios "  options", 89h, 0FFh
    crtc "  CRTC 09h", 9
    crtc "  CRTC 12h", 12h
    crtc "  CRTC 13h", 13h
    mov dx, 3CCh
    in al, dx
    report_byte "  3CCh", al
    xor bx, bx
    service 10h, 1130h
    report_byte "  1130h DL", dl
    mov cx, 60
.feed:
    service 10h, 0E0Ah
    loop .feed
    service 10h, 0300h
    report "  cursor after 60 line feeds", dx
    ret

main:
    mode "400 lines", 1202h, 3, 0
    mode "400 lines, 40 columns", 1202h, 1, 0
    mode "400 lines, 8x14", 1202h, 3, 1111h
    mode "400 lines, 8x8", 1202h, 3, 1112h
    mode "350 lines", 1201h, 3, 0
    mode "350 lines, 8x8", 1201h, 3, 1112h
    mode "200 lines", 1200h, 3, 0
    mode "400 lines again", 1202h, 3, 0
    jmp finish
