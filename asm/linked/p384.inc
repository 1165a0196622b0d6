/*
 * Montgomery multiplication modulo p = 2^384 - d, where d = 2^128 + 2^96 - 2^32 + 1, in six limbs.
 *
 * In:  factors whose product is below p * 2^384.
 * Out: the product / 2^384 modulo p, below p.
 *
 * Adding M*p, for the M that clears the low half, is subtracting M*d and adding M to the high half.
 * Each limb m of M touches only the next two limbs of the product; what they borrow waits in OWED.
 */

#define OWED %r15 /* 0, -1 or -2, to be added to the limb after those two */

/* Finds the m that clears limb `k0`, saves it as M[i], and takes m*d from limbs `k1` and `k2`. */
.macro clear_limb i, k0, k1, k2
    /* -1/p = 2^32 + 1 modulo 2^64. Then HI:LO = m * 2^32. */
    mov $32, %edx
    limb \k0, shlx, %rdx, \T, LO
    limb \k0, add, LO, \T
    limb \k0, shrx, %rdx, \T, HI
    limb \k0, mov, \T, SAVED(\i)
    /* HI:LO = m * (2^96 - 2^32 + 1) / 2^64. Its lowest limb borrows just when that ADD carried. */
    sbb HI, LO
    sbb OWED, HI
    limb \k1, sub, LO, \T
    limb \k2, sbb, HI, \T
    sbb OWED, OWED
    limb \k0, mov, \T, LO
    limb \k2, sub, LO, \T
    sbb $0, OWED
.endm

/* Limbs `at`.. += M + OWED * 2^128, which gives less than 2p; then p comes off if it fits. */
.macro settle at
    mov $(0xffffffff00000001), %rdx /* d is [%rdx, B, 1, 0, 0, 0] */
    mov $(0xffffffff), B
    inc OWED
    mov OWED, HI
    sar $63, HI

    /* Add d as well: LO, the limb above the top, then says whether the sum reached p. */
    mov HI, LO
    limb \at, add, %rdx, \T
    limb (\at+1), adc, B, \T
    limb (\at+2), adc, OWED, \T
    .irp j, 3, 4, 5
        limb (\at+\j), adc, HI, \T
    .endr
    adc $0, LO
    .irp j, 0, 1, 2, 3, 4, 5
        chain (\at+\j), \at, SAVED(\j)
    .endr
    adc $-1, LO

    /* LO is all ones if it did not, and d comes off again. */
    and LO, %rdx
    and LO, B
    neg LO
    limb \at, sub, %rdx, \T
    limb (\at+1), sbb, B, \T
    limb (\at+2), sbb, LO, \T
    .irp j, 3, 4, 5
        limb (\at+\j), sbb, $0, \T
    .endr
.endm

/* The steps wait on each other, so each runs in the shadow of the next row. */
begin SYMBOL(mul_384), 7, 10
xor OWED, OWED
.irp i, 0, 1, 2, 3, 4, 5
    product_row \i, 6
    clear_limb \i, \i, (\i+1), (\i+2)
.endr
AIM_AT_RESULT
settle 6
finish SYMBOL(mul_384), 6

/* The high half fills six places of a ring of nine. The low half passes through places 3 to 5. */
begin SYMBOL(square_384), 9, 10
square 6
AIM_AT_RESULT
xor OWED, OWED
limb 3, mov, SAVED(0), \T
limb 4, mov, SAVED(1), \T
.irp i, 0, 1, 2, 3
    limb (3+((\i+2)%3)), mov, SAVED(\i+2), \T
    clear_limb \i, (3+(\i%3)), (3+((\i+1)%3)), (3+((\i+2)%3))
.endr
clear_limb 4, 4, 5, 6
clear_limb 5, 5, 6, 7
settle 6
finish SYMBOL(square_384), 6
