# The square of an integer of four limbs.
# In:  a0..a3.
# Out: a0, t1..t6, a3. Clobbers a1, a2, %rdx, `lo`, `hi` and the flags.

# Each a[i] * a[j] with i < j, once. The high half of a product always has room for a carry.
mov {a0}, %rdx
mulx {a1}, {t1}, {t2}
mulx {a2}, {lo}, {t3}
add {lo}, {t2}
mulx {a3}, {lo}, {t4}
adc {lo}, {t3}
mov {a1}, %rdx
mulx {a3}, {lo}, {t5}
adc {lo}, {t4}
adc $0, {t5}
mov {a2}, %rdx
mulx {a1}, {lo}, {hi}
add {lo}, {t3}
adc {hi}, {t4}
mulx {a3}, {lo}, {t6}
adc {lo}, {t5}
adc $0, {t6}

# Twice that, plus each a[i]^2. Without ADX, doubling is a pass of its own, which ends in `hi`.
xor {hi}, {hi}
.macro add_limb half, limb
    .if {adx}
        adcx \limb, \limb
        adox \half, \limb
    .else
        adc \half, \limb
    .endif
.endm
.if {adx} == 0
    .irp limb, {t1}, {t2}, {t3}, {t4}, {t5}, {t6}, {hi}
        adc \limb, \limb
    .endr
.endif
mov {a0}, %rdx
mulx %rdx, {a0}, {lo}
add_limb {lo}, {t1}
mov {a1}, %rdx
mulx %rdx, {lo}, {a1}
add_limb {lo}, {t2}
add_limb {a1}, {t3}
mov {a2}, %rdx
mulx %rdx, {lo}, {a2}
add_limb {lo}, {t4}
add_limb {a2}, {t5}
mov {a3}, %rdx
mulx %rdx, {lo}, {a3}
add_limb {lo}, {t6}
.if {adx}
    adox {hi}, {a3}
.endif
adc {hi}, {a3}
.purgem add_limb
