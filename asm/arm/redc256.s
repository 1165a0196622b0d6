// t0..t3 = t0..t3 / 2^256 modulo P-256's prime p, and at most p.
//
// In: top_limb, that of p. Clobbers: x and the flags.
//
// As p = -1 modulo 2^64, the lowest limb m is its own quotient. Adding m*p clears it, and adds
// m*(p + 1) = m*2^96 + m*top_limb*2^192 above it. The new top limb takes the place of m.
.macro clear m, w1, w2, w3
    lsl     {x}, \m, #32
    adds    \w1, \w1, {x}
    lsr     {x}, \m, #32
    adcs    \w2, \w2, {x}
    mul     {x}, \m, {top_limb}
    adcs    \w3, \w3, {x}
    umulh   \m, \m, {top_limb}
    adc     \m, \m, xzr
.endm
    clear   {t0}, {t1}, {t2}, {t3}
    clear   {t1}, {t2}, {t3}, {t0}
    clear   {t2}, {t3}, {t0}, {t1}
    clear   {t3}, {t0}, {t1}, {t2}
.purgem clear
