// t0..t5 = t0..t5 / 2^384 modulo P-384's prime p, and at most p.
//
// In: c0 and c1, the lower limbs of c = 2^384 - p, whose third and last is 1.
// Clobbers: x, y, z and the flags.
//
// As 1/c = 2^32 + 1 modulo 2^64, the lowest limb times that is the quotient m. Adding m*p is
// subtracting m*c, which clears that limb with no borrow, and adding m on top. The new top limb
// takes the place of the lowest.
.macro clear m, w1, w2, w3, w4, w5
    add     \m, \m, \m, lsl #32
    umulh   {x}, \m, {c0}
    mul     {z}, \m, {c1}
    umulh   {y}, \m, {c1}
    adds    {x}, {x}, {z}
    adcs    {y}, {y}, \m
    cset    {z}, cs
    subs    \w1, \w1, {x}
    sbcs    \w2, \w2, {y}
    sbcs    \w3, \w3, {z}
    sbcs    \w4, \w4, xzr
    sbcs    \w5, \w5, xzr
    sbc     \m, \m, xzr
.endm
    clear   {t0}, {t1}, {t2}, {t3}, {t4}, {t5}
    clear   {t1}, {t2}, {t3}, {t4}, {t5}, {t0}
    clear   {t2}, {t3}, {t4}, {t5}, {t0}, {t1}
    clear   {t3}, {t4}, {t5}, {t0}, {t1}, {t2}
    clear   {t4}, {t5}, {t0}, {t1}, {t2}, {t3}
    clear   {t5}, {t0}, {t1}, {t2}, {t3}, {t4}
.purgem clear
