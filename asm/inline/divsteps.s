// Twenty divsteps on one word each of f and g. Only baseline x86-64 instructions.
//
// In and out: f and g, packed as `packed_steps` in src/field/divstep.rs says; zeta = -delta - 1/2,
// which must be within 2^44 of zero.
// In: bit = 2^44; unbias = -2^44.
// Clobbers: bit, positive, twice_g, sum, difference, flipped and the flags.
// Twin: `portable_steps` in src/field/divstep.rs.
//
// All candidates are ready before the choice, so a step waits for only three instructions of the last.
.macro divstep old, new
    mov     {zeta}, {positive}
    and     {bit}, {positive}           // the bit, if delta > 0
    mov     $-2, {flipped}
    sub     {zeta}, {flipped}           // for 1 - delta
    dec     {zeta}                      // for 1 + delta
    lea     (\old, {f}), \new
    test    {bit}, \old
    cmovz   \old, \new

    mov     \old, {difference}
    sub     {f}, {difference}
    add     {f}, {f}
    lea     ({unbias}, \old, 2), {twice_g}
    test    {positive}, \old
    cmovnz  {flipped}, {zeta}
    cmovnz  {difference}, \new
    cmovnz  {twice_g}, {f}
    add     {bit}, {bit}
.endm

.rept 10
    divstep {g}, {sum}
    divstep {sum}, {g}
.endr
