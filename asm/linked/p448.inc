/*
 * Multiplication modulo p = f^2 - f - 1, where f = 2^224, in seven limbs.
 *
 * In:  any factors.
 * Out: the product modulo p, below p.
 */

/* Where limb j of the result lies: a rotation by whole limbs is only a change of names. */
#define SUM(j) (7+(((j)+4)%7))

/*
 * The kernel that reduces what `multiply`, which is `product` or `square`, leaves.
 *
 * With the high half H = H0 + H1*f, and f^2 = f + 1,
 *     L + H*f^2 = L + H + (H1 + H0*f) + H1*f.
 * The third term is H rotated by 224 bits, and the last is H without its low 224 bits.
 */
.macro golden_kernel name, multiply
    begin \name, 8, 8
    \multiply 7
    AIM_AT_RESULT
    .irp k, 7, 8, 9, 10, 11, 12, 13
        limb \k, mov, \T, SAVED(\k)
    .endr

    /* The rotation by 32 bits. SUM does the rest. */
    limb 13, mov, \T, HI
    .irp k, 13, 12, 11, 10, 9, 8
        limb (\k-1), shift_half_into, \k, \T
    .endr
    shift_half_into 7, HI

    mov $1, %eax /* LO counts the carries out of the top, and one more */
    .irp half, 0, 7
        .irp j, 0, 1, 2, 3, 4, 5, 6
            chain SUM(\j), SUM(0), SAVED(\half+\j)
        .endr
        adc $0, LO
    .endr
    mov $(0xffffffff00000000), %rdx
    and SAVED(10), %rdx
    limb SUM(3), add, %rdx, \T
    .irp j, 4, 5, 6
        limb SUM(\j), adc, SAVED(7+\j), \T
    .endr
    adc $0, LO

    /* Each carry is worth f + 1. With the extra one, this carries just when p must come off. */
    add_golden add, adc
    setnc %al
    add_golden sub, sbb
    finish \name, 7, 4
.endm

/* Shifts limb `k` up by 32 bits, and fills it from the top of `below`. */
.macro shift_half_into k, below
    limb \k, shld, $32, \below, \T
.endm

/* Adds or subtracts LO * (f + 1). */
.macro add_golden first, next
    rorx $32, LO, HI
    limb SUM(0), \first, LO, \T
    .irp j, 1, 2, 3, 4, 5, 6
        .if \j == 3
            limb SUM(\j), \next, HI, \T
        .else
            limb SUM(\j), \next, $0, \T
        .endif
    .endr
.endm

golden_kernel SYMBOL(mul_448), product
golden_kernel SYMBOL(square_448), square
