// t0..t7 = a0..a3 * b0..b3. The low halves of a row go in one carry chain, the high ones in another.
//
// Clobbers: x and the flags.
    mul     {t0}, {a0}, {b0}
    umulh   {t1}, {a0}, {b0}
    mul     {x}, {a1}, {b0}
    umulh   {t2}, {a1}, {b0}
    adds    {t1}, {t1}, {x}
    mul     {x}, {a2}, {b0}
    umulh   {t3}, {a2}, {b0}
    adcs    {t2}, {t2}, {x}
    mul     {x}, {a3}, {b0}
    umulh   {t4}, {a3}, {b0}
    adcs    {t3}, {t3}, {x}
    adc     {t4}, {t4}, xzr

// Adds a * b to the limbs w0..w3, and makes the limb w4.
.macro row b, w0, w1, w2, w3, w4
    mul     {x}, {a0}, \b
    adds    \w0, \w0, {x}
    mul     {x}, {a1}, \b
    adcs    \w1, \w1, {x}
    mul     {x}, {a2}, \b
    adcs    \w2, \w2, {x}
    mul     {x}, {a3}, \b
    adcs    \w3, \w3, {x}
    umulh   \w4, {a3}, \b
    adc     \w4, \w4, xzr
    umulh   {x}, {a0}, \b
    adds    \w1, \w1, {x}
    umulh   {x}, {a1}, \b
    adcs    \w2, \w2, {x}
    umulh   {x}, {a2}, \b
    adcs    \w3, \w3, {x}
    adc     \w4, \w4, xzr
.endm
    row     {b1}, {t1}, {t2}, {t3}, {t4}, {t5}
    row     {b2}, {t2}, {t3}, {t4}, {t5}, {t6}
    row     {b3}, {t3}, {t4}, {t5}, {t6}, {t7}
.purgem row
