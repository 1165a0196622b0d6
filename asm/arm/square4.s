// t0..t7 = a0..a3 squared.
//
// Clobbers: x, y and the flags.

    // Each a[i] * a[j] with i < j, once. These three lie end to end.
    mul     {t1}, {a0}, {a1}
    umulh   {t2}, {a0}, {a1}
    mul     {t3}, {a0}, {a3}
    umulh   {t4}, {a0}, {a3}
    mul     {t5}, {a2}, {a3}
    umulh   {t6}, {a2}, {a3}
    // So do these two.
    mul     {x}, {a0}, {a2}
    umulh   {y}, {a0}, {a2}
    adds    {t2}, {t2}, {x}
    adcs    {t3}, {t3}, {y}
    mul     {x}, {a1}, {a3}
    umulh   {y}, {a1}, {a3}
    adcs    {t4}, {t4}, {x}
    adcs    {t5}, {t5}, {y}
    adc     {t6}, {t6}, xzr
    mul     {x}, {a1}, {a2}
    umulh   {y}, {a1}, {a2}
    adds    {t3}, {t3}, {x}
    adcs    {t4}, {t4}, {y}
    adcs    {t5}, {t5}, xzr
    adc     {t6}, {t6}, xzr

    // Twice that, by additions: a shift across two limbs would take the multiplier's turn.
    adds    {t1}, {t1}, {t1}
    adcs    {t2}, {t2}, {t2}
    adcs    {t3}, {t3}, {t3}
    adcs    {t4}, {t4}, {t4}
    adcs    {t5}, {t5}, {t5}
    adcs    {t6}, {t6}, {t6}
    umulh   {t7}, {a3}, {a3}
    adc     {t7}, {t7}, xzr

    // Plus each a[i]^2.
    mul     {t0}, {a0}, {a0}
    umulh   {x}, {a0}, {a0}
    adds    {t1}, {t1}, {x}
    mul     {x}, {a1}, {a1}
    adcs    {t2}, {t2}, {x}
    umulh   {x}, {a1}, {a1}
    adcs    {t3}, {t3}, {x}
    mul     {x}, {a2}, {a2}
    adcs    {t4}, {t4}, {x}
    umulh   {x}, {a2}, {a2}
    adcs    {t5}, {t5}, {x}
    mul     {x}, {a3}, {a3}
    adcs    {t6}, {t6}, {x}
    adc     {t7}, {t7}, xzr
