# Montgomery reduction modulo p = 2^224 - 2^96 + 1.
# In:  any t0..t3.
# Out: t0..t3 = (t + M*p) / 2^256, for the M below 2^256 that makes it whole.
#      Clobbers %rdx, `lo`, `hi` and the flags.

# -1/p = -1 modulo 2^64, so the multiplier m is the limb's negative. Adding m*p clears the limb,
# with a carry unless it was zero, and adds m * (2^160 - 2^32) to the limbs above.
.macro clear_limb m, w1, w2, w3
    neg \m
    mulx \m, {lo}, {hi}
    mov {hi}, \m
    adc $0, \w1
    adc $0, \w2
    adc {lo}, \w3
    adc $0, \m
    sub {lo}, \w1
    sbb {hi}, \w2
    sbb $0, \w3
    sbb $0, \m
.endm

mov $(1 << 32), %rdx
clear_limb {t0}, {t1}, {t2}, {t3}
clear_limb {t1}, {t2}, {t3}, {t0}
clear_limb {t2}, {t3}, {t0}, {t1}
clear_limb {t3}, {t0}, {t1}, {t2}
.purgem clear_limb
