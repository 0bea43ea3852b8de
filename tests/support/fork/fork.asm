; Acts as a fork of ZZT does: takes the timer, opens its settings and asks ZZT's video question.
; It then shows its command line and LIB\A.OBJ, and obeys the keys that `obey` lists.
cpu 8086
org 100h

%macro dos 2
    mov dx, %2
    mov ax, %1
    int 21h
%endmacro

%macro ems 1
    mov dx, [handle]
    mov ax, %1
    int 67h
%endmacro

    dos 251Ch, timer
    dos 3D00h, settings
    dos 0900h, question
    call key
    int 29h
    mov cl, [80h]
    xor ch, ch
    mov bx, 1
    dos 4000h, 81h
    mov dx, object
    call show_file
obey:
    call key
    cmp al, 'e'
    je add_page
    cmp al, 'r'
    je read_pages
    cmp al, 'd'
    je enter_folder
    cmp al, 'w'
    je write_files
    cmp al, 'l'
    je load_late
    cmp al, 'x'
    jne obey
    dos 0900h, failure
    dos 4C00h + 203, 0

; Each page of expanded memory gets the next letter.
add_page:
    cmp word [pages], 0
    jne .map
    mov bx, 26
    ems 4300h
    mov [handle], dx
    ems 4100h
    mov es, bx
.map:
    mov bx, [pages]
    ems 4400h
    add bl, [letter]
    mov [es:0], bl
    inc word [pages]
    jmp obey

; Shows each page's letter, and turns it to the other case.
read_pages:
    xor bx, bx
.next:
    cmp bx, [pages]
    je obey
    ems 4400h
    mov al, [es:0]
    xor byte [es:0], 20h
    int 29h
    inc bx
    jmp .next

enter_folder:
    dos 3B00h, folder
    jmp obey

write_files:
    dos 3900h, new_folder
    mov dx, output
    call write_file
    mov dx, new_output
    call write_file
    jmp obey

load_late:
    mov dx, late
    call show_file
    jmp obey

write_file:
    xor cx, cx
    mov ah, 3Ch
    int 21h
    mov bx, ax
    mov cx, 1
    dos 4000h, letter
    dos 3E00h, 0
    ret

show_file:
    mov ax, 3D00h
    int 21h
    jc .missing
    mov bx, ax
    mov cx, 40
    dos 3F00h, buffer
    mov cx, ax
    dos 3E00h, 0
    mov bx, 1
    dos 4000h, buffer
.missing:
    ret

key:
    xor ah, ah
    int 16h
    ret

timer:
    iret

handle: dw 0
pages: dw 0
letter: db 'A'
settings: db "FORK.CFG", 0
question: db " Video mode:  C)olor,  M)onochrome? $"
failure: db 13, 10, "Runtime error 203 at 0001:0002.$"
folder: db "LIB", 0
object: db "LIB\A.OBJ", 0
late: db "\LIB\LATE.OBJ", 0
output: db "OUT.OBJ", 0
new_folder: db "NEW", 0
new_output: db "NEW\OUT.OBJ", 0
buffer:
