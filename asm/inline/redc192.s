# Montgomery reduction modulo p = 2^192 - 2^64 - 1.
# In:  any t0..t2.
# Out: t0..t2 = (t + M*p) / 2^192, for the M below 2^192 that makes it whole. Clobbers the flags.

# -1/p = 1 modulo 2^64, so the limb is its own multiplier m. Adding m*p clears it, and adds
# m * (2^128 - 1) to the limbs above.
.macro clear_limb m, w1, w2
    sub \m, \w1
    sbb $0, \w2
    sbb $0, \m
.endm

clear_limb {t0}, {t1}, {t2}
clear_limb {t1}, {t2}, {t0}
clear_limb {t2}, {t0}, {t1}
.purgem clear_limb
