# Montgomery reduction modulo p = 2^224 - 2^96 + 1.
# In:  t0..t7, below p * 2^224.
# Out: t4..t7 = (t - M*p) / 2^256, for the M below 2^256 that makes it whole: a signed value
#      between -p and p. Clobbers t0..t3, `shift`, `lo`, `s1`, `s4` and the flags.
#
# With S = M * 2^32, that is t - M + S * 2^64 - S * 2^192. So each limb of M is the limb of t as
# the limbs of S found so far leave it. SHLX, SHRX and LEA find those without touching the carry.

# Sets `out` to the limb of S that straddles two limbs of M.
.macro straddle below, above, out
    shlx {shift}, \above, {lo}
    shrx {shift}, \below, \out
    lea (\out,{lo}), \out
.endm

mov $32, {shift}
mov {t0}, {s1}
shl $32, {t0} # S0
mov {t0}, {s4}
neg {s4}

add {t0}, {t1} # M1
straddle {s1}, {t1}, {s1} # S1
adc {s1}, {t2} # M2
straddle {t1}, {t2}, {t1} # S2
adc {t1}, {t3}
lea ({t3},{s4}), {s4} # M3, which S0 reaches from both sides
straddle {t2}, {s4}, {t2} # S3
shrx {shift}, {s4}, {s4} # S4
adc {t2}, {t4}
adc {s4}, {t5}
adc $0, {t6}
adc $0, {t7}

sub {t0}, {t3}
sbb {s1}, {t4}
sbb {t1}, {t5}
sbb {t2}, {t6}
sbb {s4}, {t7}
.purgem straddle
