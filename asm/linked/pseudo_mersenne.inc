/*
 * Multiplication modulo p = 2^bits - c, in n limbs whose top one has bits to spare.
 *
 * In:  factors below 2^(bits+2), so that the top limb of their product is zero.
 * Out: the product modulo p, below 2^bits + 2^(64(n-1)+1).
 */

/* The kernel that reduces what `multiply`, which is `product` or `square`, leaves. */
.macro pseudo_mersenne_kernel name, multiply, n, bits, c
    begin \name, (\n+1), (\n+1)
    \multiply \n
    AIM_AT_RESULT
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
    finish \name, \n
.endm

/* The last limb is already scaled: it made the top limb. */
.macro scale_limb k, first, carried_in, carried_out
    .if \k < (.Ltop-1)
        limb \k, mulx, \T, \T, \carried_out
    .endif
    chain \k, \first, \carried_in
.endm
