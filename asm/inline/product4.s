# The product of two integers of four limbs.
# In:  one factor in %rdx, t5, t6 and t7; the other at `b`.
# Out: t0..t7. Clobbers %rdx, `lo`, `hi` and the flags.

first_row {t0}, {t1}, {t2}, {t3}, {t4}
next_row {t5}, {t1}, {t2}, {t3}, {t4}
next_row {t6}, {t2}, {t3}, {t4}, {t5}
next_row {t7}, {t3}, {t4}, {t5}, {t6}
