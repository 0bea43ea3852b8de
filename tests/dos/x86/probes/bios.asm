; Reads the BIOS data area, the model byte and the enhanced keyboard's services.
%include "report.inc"

%macro store 1
    mov cx, %1
    service 16h, 0500h
%endmacro

main:
    report_bios "40:4C page size", 4Ch
    report_bios "40:80 ring start", 80h
    report_bios "40:82 ring end", 82h
    report_bios "40:87 video control", 87h, 0FFh
    report_bios "40:88 switches", 88h, 0FFh
    report_bios "40:89 mode set options", 89h, 0FFh
    report_bios "40:96 keyboard kind", 96h, 0FFh
    push 0F000h
    pop es
    mov al, [es:0FFFEh]
    report_byte "model", al

    store 48E0h
    service 16h, 1100h
    report "11h sees grey up as", ax
    service 16h, 0100h
    report "01h sees grey up as", ax
    service 16h, 1000h
    report "10h takes grey up as", ax
    store 48E0h
    service 16h, 0000h
    report "00h takes grey up as", ax
    store 0E00Dh
    service 16h, 1000h
    report "10h takes grey enter as", ax
    store 0E00Dh
    service 16h, 0000h
    report "00h takes grey enter as", ax
    store 0E02Fh
    service 16h, 0000h
    report "00h takes grey slash as", ax
    store 8500h
    service 16h, 1000h
    report "10h takes F11 as", ax
    store 8500h
    store 1E61h
    service 16h, 0000h
    report "00h passes over F11 to", ax

    service 16h, 12FFh
    report "12h with nothing held", ax
    push 40h
    pop es
    mov word [es:17h], 4346h
    service 16h, 1200h
    report "12h with left Ctrl, left Alt and Caps Lock held", ax
    mov word [es:17h], 0
    jmp finish
