// {steps} divsteps on one word each of f and g. Only baseline x86-64 instructions.
//
// In and out: f, which is odd; g; zeta = -delta - 1/2. Neither g + f nor g - f may overflow.
// Clobbers: positive, old_g, sum, difference, flipped and the flags.
// Twin: `portable_steps` in src/field/divstep.rs.
//
// All three candidates for g are ready before the choice. The order is a measured one: on Zen 3
// it takes four cycles a step, and most others take five or six.
.rept {steps}
    mov     {zeta}, {positive}
    shr     $63, {positive}             // 1 if delta > 0
    mov     {g}, {difference}
    sub     {f}, {difference}
    mov     {zeta}, {flipped}
    lea     ({g}, {f}), {sum}
    test    $1, {g:l}
    mov     {g}, {old_g}
    not     {flipped}                   // for -delta
    cmovnz  {sum}, {g}

    test    {positive}, {old_g}
    cmovnz  {difference}, {g}
    cmovnz  {flipped}, {zeta}
    cmovnz  {old_g}, {f}
    sar     $1, {g}
    dec     {zeta}
.endr
