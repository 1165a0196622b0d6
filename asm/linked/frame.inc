/*
 * What all linked kernels share: registers, the stack frame, and the ring of limbs.
 *
 * Each kernel is `extern "sysv64" fn(a: &Limbs[, b: &Limbs]) -> Limbs`. It clobbers only what that
 * convention allows, has no branch, and forms no address from a limb.
 */

#define A  %rsi /* points to the first factor */
#define B  %rdi /* points to the second; a spare register once the product is done */
#define LO %rax /* the halves of a 64x64-bit product */
#define HI %rcx

/* The frame has room for a whole product. Windows has no red zone, so none is used. */
#define SAVED(k) (8*(k))(%rsp)
#define RESULT   SAVED(18)
#define FRAME    (8*19)

/* Loops run over all of these, and `.if` keeps the ones in range. */
#define INDICES 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17

/* Free registers first, so that a short ring saves fewer. */
#define RING %r8,%r9,%r10,%r11,%rbx,%rbp,%r12,%r13,%r14,%r15

/*
 * Assembles one instruction, with \T standing for the register of limb `k`.
 *
 * A product is summed in a window that slides up its limbs. Limb k lives in register k modulo the
 * ring's length, so a finished limb hands its register to a new one without a move.
 */
.macro limb k, instruction, operands:vararg
    .set .Lslot, 0
    .irp T, RING
        .if .Lslot == ((\k) % .Lring)
            \instruction \operands
        .endif
        .set .Lslot, .Lslot + 1
    .endr
.endm

/* Limb `k` += `source`, and the carry too unless this is the `first` limb of the chain. */
.macro chain k, first, source
    .if (\k) == (\first)
        limb \k, add, \source, \T
    .else
        limb \k, adc, \source, \T
    .endif
.endm

#define PASTE(a, b)  a##b
#define JOIN(a, b)   PASTE(a, b)
/* build.rs sets PREFIX, which holds a hash of these sources and the instruction set. */
#define SYMBOL(name) JOIN(JOIN(__USER_LABEL_PREFIX__, PREFIX), name)

/* Unwind data lets profilers and debuggers walk the stack from inside a kernel. */
#if defined(__ELF__) || defined(__APPLE__)
#define DWARF(...) __VA_ARGS__
#define SEH(...)
#else
#define DWARF(...)
#define SEH(...) __VA_ARGS__
#endif

/* Opens a kernel that uses the first `registers` of RING, `ring` of them for limbs. */
.macro begin name, ring, registers
    .text
    .p2align 6
    .globl \name
#if defined(__ELF__)
    .hidden \name
    .type \name, @function
#elif defined(__APPLE__)
    .private_extern \name
#endif
    SEH(.seh_proc \name)
\name:
    DWARF(.cfi_startproc)
    endbr64
    .set .Lring, \ring
    .set .Lsaved, \registers - 4
    .set .Lcount, 0
    .irp register, %rbx, %rbp, %r12, %r13, %r14, %r15
        .if .Lcount < .Lsaved
            push \register
            DWARF(.cfi_adjust_cfa_offset 8)
            DWARF(.cfi_rel_offset \register, 0)
            SEH(.seh_pushreg \register)
        .endif
        .set .Lcount, .Lcount + 1
    .endr
    sub $(FRAME), %rsp
    DWARF(.cfi_adjust_cfa_offset FRAME)
    SEH(.seh_stackalloc FRAME)
    SEH(.seh_endprologue)
    mov %rdi, RESULT
    mov %rdx, B
.endm

/*
 * Points A at the result, as soon as the factors are done with. If the address came late, the
 * caller's loads would overtake the stores and be replayed: on Zen 3, a fifth of X448's time.
 */
#define AIM_AT_RESULT mov RESULT, A

/* Writes limbs n..2n to A, rotated down by `rotation` places, and closes the kernel. */
.macro finish name, n, rotation=0
    mov A, %rax
    .irp j, INDICES
        .if \j < \n
            limb (\n+((\j+\rotation)%\n)), mov, \T, 8*\j(A)
        .endif
    .endr
    add $(FRAME), %rsp
    DWARF(.cfi_adjust_cfa_offset -FRAME)
    .irp register, %r15, %r14, %r13, %r12, %rbp, %rbx
        .set .Lcount, .Lcount - 1
        .if .Lcount < .Lsaved
            pop \register
            DWARF(.cfi_adjust_cfa_offset -8)
            DWARF(.cfi_restore \register)
        .endif
    .endr
    ret
    DWARF(.cfi_endproc)
    SEH(.seh_endproc)
#if defined(__ELF__)
    .size \name, . - \name
#endif
.endm

#if defined(__ELF__)
/* Without this note the linker makes the whole program's stack executable. */
.section .note.GNU-stack, "", @progbits

/* Without this one it turns CET off for the whole program. */
.section .note.gnu.property, "a", @note
.p2align 3
.long 4, 16, 5 /* the sizes of the name and of the property; NT_GNU_PROPERTY_TYPE_0 */
.asciz "GNU"
.long 0xc0000002, 4, 3, 0 /* GNU_PROPERTY_X86_FEATURE_1_AND: IBT and the shadow stack */
#endif
