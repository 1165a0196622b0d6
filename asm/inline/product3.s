# The product of two integers of three limbs.
# In:  one factor in %rdx, t4 and t5; the other at `b`.
# Out: t0..t5. Clobbers %rdx, `lo`, `hi` and the flags.

first_row {t0}, {t1}, {t2}, {t3}
next_row {t4}, {t1}, {t2}, {t3}
next_row {t5}, {t2}, {t3}, {t4}
