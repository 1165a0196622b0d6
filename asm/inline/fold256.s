# t0..t3 + c * t4..t7 modulo p = 2^256 - c. This reduces a product.
# In:  any t0..t7; c in %rdx, below 2^63.
# Out: t0..t3, below p. Clobbers t4..t7, %rdx, `lo` and the flags.

mulx {t4}, {lo}, {t4}
add {lo}, {t0}
mulx {t5}, {lo}, {t5}
adc {lo}, {t1}
mulx {t6}, {lo}, {t6}
adc {lo}, {t2}
mulx {t7}, {lo}, {t7}
adc {lo}, {t3}
adc $1, {t7}

add {t4}, {t1}
adc {t5}, {t2}
adc {t6}, {t3}
adc $0, {t7}

# With that one c too many, the sum carries out just if it has reached p.
mulx {t7}, {lo}, {t4}
xor {t5}, {t5}
add {lo}, {t0}
adc {t4}, {t1}
adc $0, {t2}
adc $0, {t3}

cmovc {t5}, %rdx
sub %rdx, {t0}
sbb $0, {t1}
sbb $0, {t2}
sbb $0, {t3}
