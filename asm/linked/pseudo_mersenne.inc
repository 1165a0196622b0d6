/*
 * Multiplication modulo p = 2^bits - c, in n limbs whose top one has bits to spare.
 *
 * In:  factors below 2^(bits+2), so that the top limb of their product is zero.
 * Out: the product modulo p, below 2^bits + 2^(64(n-1)+1).
 */

/* Reduces what `product` or `square` left, into limbs n..2n. */
.macro fold n, bits, c
    .set .Lspare, 64*\n - \bits
    .set .Ltop, 2*\n - 1
    mov $(\c << .Lspare), %rdx /* 2^(64n) modulo p */

    /*
     * The top limb goes first. What it holds from 2^bits up then joins the bottom of the chain
     * below, and needs no pass of its own.
     */
    limb (.Ltop-1), mulx, \T, \T, B
    xor %eax, %eax
    add SAVED(\n-1), B
    adc $0, LO
    shld $(.Lspare), B, LO
    and $((1 << (64 - .Lspare)) - 1), B
    .if \c != 1
        imul $(\c), LO, LO
    .endif

    /* The rest of the high half, scaled in place. LO and HI take turns to hold the carried word. */
    .irp j, INDICES
        .if \j < (\n-1)
            .if \j & 1
                scale_limb (\n+\j), \n, HI, LO
            .else
                scale_limb (\n+\j), \n, LO, HI
            .endif
        .endif
    .endr
    adc $0, B

    .irp j, INDICES
        .if \j < (\n-1)
            chain (\n+\j), \n, SAVED(\j)
        .endif
    .endr
    adc $0, B
    limb .Ltop, mov, B, \T
.endm

.macro scale_limb k, first, carried_in, carried_out
    .if \k < (.Ltop-1)
        limb \k, mulx, \T, \T, \carried_out
    .endif
    chain \k, \first, \carried_in
.endm

.macro pseudo_mersenne_kernels mul_name, square_name, n, bits, c
    begin \mul_name, (\n+1), (\n+1)
    product \n
    fold \n, \bits, \c
    finish \mul_name, \n

    begin \square_name, (\n+1), (\n+1)
    square \n
    fold \n, \bits, \c
    finish \square_name, \n
.endm
