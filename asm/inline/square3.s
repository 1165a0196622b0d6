# The square of an integer of three limbs. So short a kernel gains nothing from ADX.
# In:  a0, a1, a2.
# Out: a0, t1..t4, a2. Clobbers a1, %rdx, `lo`, `hi` and the flags.

# Each a[i] * a[j] with i < j, once.
mov {a0}, %rdx
mulx {a1}, {t1}, {t2}
mulx {a2}, {lo}, {t3}
add {lo}, {t2}
mov {a1}, %rdx
mulx {a2}, {lo}, {t4}
adc {lo}, {t3}
adc $0, {t4}

# Twice that.
xor {hi}, {hi}
add {t1}, {t1}
adc {t2}, {t2}
adc {t3}, {t3}
adc {t4}, {t4}
adc $0, {hi}

# Plus each a[i]^2.
mov {a0}, %rdx
mulx %rdx, {a0}, {lo}
add {lo}, {t1}
mov {a1}, %rdx
mulx %rdx, {lo}, {a1}
adc {lo}, {t2}
adc {a1}, {t3}
mov {a2}, %rdx
mulx %rdx, {lo}, {a2}
adc {lo}, {t4}
adc {hi}, {a2}
