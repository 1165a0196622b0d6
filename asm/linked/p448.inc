/*
 * Multiplication modulo p = f^2 - f - 1, where f = 2^224, in seven limbs.
 *
 * In:  any factors.
 * Out: the product modulo p, below 2^448.
 */

/*
 * Reduces what `product` or `square` left, into the seven limbs from `sum`.
 *
 * With the high half H = H0 + H1*f, and f^2 = f + 1,
 *     L + H*f^2 = L + H + (H1 + H0*f) + H1*f.
 * The third term is H rotated by 224 bits, and the last is H without its low 224 bits.
 */
.macro golden_fold sum
    .irp k, 7, 8, 9, 10, 11, 12, 13
        limb \k, mov, \T, SAVED(\k)
    .endr

    /* The rotation, by three limbs and a half. MULX splits a limb into its halves. */
    mov $(1 << 32), %rdx
    mulx SAVED(10), B, HI
    .irp j, 0, 2, 4
        limb (\sum+\j), mulx, SAVED(7+((\j+4)%7)), \T, LO
        limb (\sum+\j), or, HI, \T
        limb (\sum+\j+1), mulx, SAVED(7+((\j+5)%7)), \T, HI
        limb (\sum+\j+1), or, LO, \T
    .endr
    limb (\sum+6), lea, (B,HI), \T

    xor %eax, %eax /* LO counts the carries out of the top */
    .irp half, 0, 7
        .irp j, 0, 1, 2, 3, 4, 5, 6
            chain (\sum+\j), \sum, SAVED(\half+\j)
        .endr
        adc $0, LO
    .endr
    neg %rdx
    and SAVED(10), %rdx
    limb (\sum+3), add, %rdx, \T
    .irp j, 4, 5, 6
        limb (\sum+\j), adc, SAVED(7+\j), \T
    .endr
    adc $0, LO

    /* If this overflows, it leaves less than 2^227, so the second carry stops within four limbs. */
    add_carries \sum, 7
    setc %al
    add_carries \sum, 4
.endm

/* Adds LO * (f + 1) to `count` limbs. */
.macro add_carries at, count
    rorx $32, LO, HI
    limb \at, add, LO, \T
    .irp j, INDICES
        .if \j == 3
            limb (\at+\j), adc, HI, \T
        .elseif (\j > 0) && (\j < \count)
            limb (\at+\j), adc, $0, \T
        .endif
    .endr
.endm

begin SYMBOL(mul_448), 8, 8
product 7
golden_fold 0
finish SYMBOL(mul_448), 0, 7

begin SYMBOL(square_448), 8, 8
square 7
golden_fold 0
finish SYMBOL(square_448), 0, 7
