// t0..t4 = a0..a3 * b.
//
// Clobbers: x and the flags.
    mul     {t0}, {a0}, {b}
    umulh   {t1}, {a0}, {b}
    mul     {x}, {a1}, {b}
    umulh   {t2}, {a1}, {b}
    adds    {t1}, {t1}, {x}
    mul     {x}, {a2}, {b}
    umulh   {t3}, {a2}, {b}
    adcs    {t2}, {t2}, {x}
    mul     {x}, {a3}, {b}
    umulh   {t4}, {a3}, {b}
    adcs    {t3}, {t3}, {x}
    adc     {t4}, {t4}, xzr
