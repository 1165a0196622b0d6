// {steps} divsteps on one word each of f and g. Only baseline x86-64 instructions.
//
// In and out: f, which is odd; g; zeta = -delta - 1/2. Neither g + f nor g - f may overflow.
// Clobbers: positive, old_g, sum, difference, flipped and the flags.
// Twin: `portable_steps` in src/field/divstep.rs.
//
// All three candidates for g are ready before the choice, so a step waits four cycles, not six.
.rept {steps}
    mov     {zeta}, {positive}
    shr     $63, {positive}             // 1 if delta > 0
    mov     {g}, {old_g}
    lea     ({g}, {f}), {sum}
    mov     {g}, {difference}
    sub     {f}, {difference}
    mov     $-2, {flipped}
    sub     {zeta}, {flipped}           // for 1 - delta
    dec     {zeta}                      // for 1 + delta

    test    $1, {g:l}
    cmovnz  {sum}, {g}
    test    {positive}, {old_g}
    cmovnz  {difference}, {g}
    cmovnz  {old_g}, {f}
    cmovnz  {flipped}, {zeta}
    sar     $1, {g}
.endr
