// t0..t3 += h0..h3 * factor, modulo 2^255 - 19, for a factor below 2^17.
//
// Out: below 2^255 + 2^210. Clobbers: x, top and the flags.

    // The top limb goes first. What it holds from 2^255 up then joins a chain from below.
    mul     {x}, {h3}, {factor}
    umulh   {top}, {h3}, {factor}
    adds    {t3}, {t3}, {x}
    adc     {top}, {top}, xzr
    cmn     {t3}, {t3}
    adc     {top}, {top}, {top}
    and     {t3}, {t3}, #0x7fffffffffffffff
    add     {x}, {top}, {top}, lsl #1
    add     {top}, {x}, {top}, lsl #4       // times 19

    mul     {x}, {h0}, {factor}
    adds    {t0}, {t0}, {x}
    mul     {x}, {h1}, {factor}
    adcs    {t1}, {t1}, {x}
    mul     {x}, {h2}, {factor}
    adcs    {t2}, {t2}, {x}
    adc     {t3}, {t3}, xzr

    adds    {t0}, {t0}, {top}
    umulh   {x}, {h0}, {factor}
    adcs    {t1}, {t1}, {x}
    umulh   {x}, {h1}, {factor}
    adcs    {t2}, {t2}, {x}
    umulh   {x}, {h2}, {factor}
    adc     {t3}, {t3}, {x}
