# The rows of a product, over any limb count. Each takes the registers of the limbs that it
# touches, lowest first, multiplies %rdx by the limbs at `b`, and clobbers `lo`, `hi` and the flags.

# Sets the limbs to the product.
.macro first_row t0, t1, rest:vararg
    mulx ({b}), \t0, \t1
    first_columns 8, add, \t1, \rest
.endm

.macro first_columns offset, addition, low, high, rest:vararg
    mulx \offset({b}), {lo}, \high
    \addition {lo}, \low
    .ifnb \rest
        first_columns (\offset+8), adc, \high, \rest
    .else
        adc $0, \high
    .endif
.endm

# Adds the product with the limb in `top`, which then becomes the top limb of the sum.
.macro next_row top, t0, rest:vararg
    mov \top, %rdx
    xor \top, \top # also clears both carries
    .if {adx}
        both_carries 0, \t0, \rest, \top
    .else
        every_other 0, add, \t0, \rest, \top
        every_other 8, add, \rest, \top
    .endif
.endm

# Low halves ride on the carry flag, and high halves on the overflow flag.
.macro both_carries offset, low, high, rest:vararg
    mulx \offset({b}), {lo}, {hi}
    adcx {lo}, \low
    adox {hi}, \high
    .ifnb \rest
        both_carries (\offset+8), \high, \rest
    .else
        adc $0, \high
    .endif
.endm

# Every other product lies end to end with the last, so two passes need one carry each.
.macro every_other offset, addition, low, high, rest:vararg
    .ifb \high
        adc $0, \low
    .else
        mulx \offset({b}), {lo}, {hi}
        \addition {lo}, \low
        adc {hi}, \high
        .ifnb \rest
            every_other (\offset+16), adc, \rest
        .endif
    .endif
.endm
