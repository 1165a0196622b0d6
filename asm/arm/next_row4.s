// t0..t4 = t0..t3 + a0..a3 * b. The low halves go in one carry chain, the high ones in another.
//
// Clobbers: x and the flags.
    mul     {x}, {a0}, {b}
    adds    {t0}, {t0}, {x}
    mul     {x}, {a1}, {b}
    adcs    {t1}, {t1}, {x}
    mul     {x}, {a2}, {b}
    adcs    {t2}, {t2}, {x}
    mul     {x}, {a3}, {b}
    adcs    {t3}, {t3}, {x}
    umulh   {t4}, {a3}, {b}
    adc     {t4}, {t4}, xzr
    umulh   {x}, {a0}, {b}
    adds    {t1}, {t1}, {x}
    umulh   {x}, {a1}, {b}
    adcs    {t2}, {t2}, {x}
    umulh   {x}, {a2}, {b}
    adcs    {t3}, {t3}, {x}
    adc     {t4}, {t4}, xzr
