# Montgomery reduction modulo p = 2^256 - 2^224 + 2^192 + 2^96 - 1.
# In:  any t0..t3.
# Out: t0..t3 = (t + M*p) / 2^256, for the M below 2^256 that makes it whole.
#      Clobbers %rdx, `lo`, `hi` and the flags.

# -1/p = 1 modulo 2^64, so the limb is its own multiplier m. Adding m*p clears it, and adds
# m * (2^32 + %rdx * 2^128) to the limbs above.
.macro clear_limb m, w1, w2, w3
    mov \m, {lo}
    mov \m, {hi}
    shl $32, {lo}
    shr $32, {hi}
    add {lo}, \w1
    adc {hi}, \w2
    mulx \m, {lo}, \m
    adc {lo}, \w3
    adc $0, \m
.endm

mov $0xffffffff00000001, %rdx
clear_limb {t0}, {t1}, {t2}, {t3}
clear_limb {t1}, {t2}, {t3}, {t0}
clear_limb {t2}, {t3}, {t0}, {t1}
clear_limb {t3}, {t0}, {t1}, {t2}
.purgem clear_limb
