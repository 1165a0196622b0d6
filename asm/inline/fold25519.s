# t0..t3 + %rdx * t4..t7 modulo 2^255 - 19. With 38 in %rdx, this reduces a product.
# In:  any t0..t7; %rdx below 2^17.
# Out: t0..t3, below 2^255 + 2^210. Clobbers t4..t6, `lo`, `top` and the flags.

# The top limb goes first. What it holds from 2^255 up then joins the bottom of a chain below, and
# needs no pass of its own.
mulx {t7}, {lo}, {top}
add {lo}, {t3}
adc $0, {top}
btr $63, {t3}
adc {top}, {top}
lea ({top},{top},8), {lo} # times 19, without a turn on the multiplier
lea ({top},{lo},2), {top}

mulx {t4}, {lo}, {t4}
add {lo}, {t0}
mulx {t5}, {lo}, {t5}
adc {lo}, {t1}
mulx {t6}, {lo}, {t6}
adc {lo}, {t2}
adc {t6}, {t3}

add {top}, {t0}
adc {t4}, {t1}
adc {t5}, {t2}
adc $0, {t3}
