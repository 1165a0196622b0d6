/* qemu loads each segment where it runs, so nothing is copied at reset. */
MEMORY { RAM : ORIGIN = 0, LENGTH = 4M }
ENTRY(reset)
SECTIONS {
    .text : { LONG(0x20100000) KEEP(*(.handlers)) *(.text .text.* .rodata .rodata.*) } > RAM
    .data : { *(.data .data.*) } > RAM
    .bss : { *(.bss .bss.*) } > RAM
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}
