/*
 * Integer products over any limb count, by operand scanning. build.rs sets ADX to 0 or 1.
 *
 * All macros here clobber LO, HI, %rdx and the flags.
 */

/* Limbs at..=at+count = %rdx * A[from..from+count]. */
.macro first_row at, from, count
    limb (\at+1), mulx, 8*(\from)(A), LO, \T
    limb \at, mov, LO, \T
    .irp j, INDICES
        .if (\j > 0) && (\j < \count)
            limb (\at+\j+1), mulx, 8*(\from+\j)(A), LO, \T
            chain (\at+\j), (\at+1), LO
        .endif
    .endr
    limb (\at+\count), adc, $0, \T
.endm

/* Limbs at..=at+count = limbs at..at+count + %rdx * A[from..from+count]. The top limb is new. */
.macro next_row at, from, count
    limb (\at+\count), xor, \T, \T /* also clears both carries */
#if ADX
    /* Low halves ride on the carry flag, and high halves on the overflow flag. */
    .irp j, INDICES
        .if \j < \count
            mulx 8*(\from+\j)(A), LO, HI
            limb (\at+\j), adcx, LO, \T
            limb (\at+\j+1), adox, HI, \T
        .endif
    .endr
    limb (\at+\count), adc, $0, \T
#else
    /* Every other product lies end to end with the last, so two passes need one carry each. */
    .irp parity, 0, 1
        .irp j, INDICES
            .if (\j < \count) && ((\j & 1) == \parity)
                mulx 8*(\from+\j)(A), LO, HI
                chain (\at+\j), (\at+\parity), LO
                limb (\at+\j+1), adc, HI, \T
                .if (\j + 2) == \count
                    limb (\at+\count), adc, $0, \T
                .endif
            .endif
        .endr
    .endr
#endif
.endm

/* Adds row `i` of the `n`-limb product A * B, after which limb i is final. */
.macro product_row i, n
    mov 8*\i(B), %rdx
    .if \i == 0
        first_row 0, 0, \n
    .else
        next_row \i, 0, \n
    .endif
.endm

/* A * B for `n` limbs each. Leaves the low half in SAVED(0..n), and the high half in limbs n..2n. */
.macro product n
    .irp i, INDICES
        .if \i < \n
            product_row \i, \n
            limb \i, mov, \T, SAVED(\i)
        .endif
    .endr
.endm

/* Doubles limb `k` of a square with `doubling`, and adds a half of A[k/2]^2 with `adding`. */
.macro square_limb k, n, doubling, adding
    .if \k < \n
        mov SAVED(\k), B
        square_step \k, \doubling, \adding, B
        mov B, SAVED(\k)
    .else
        limb \k, square_step, \k, \doubling, \adding, \T
    .endif
.endm

.macro square_step k, doubling, adding, register
    .ifnc \doubling, none
        \doubling \register, \register
    .endif
    .ifnc \adding, none
        .if \k & 1
            \adding HI, \register
        .else
            mov 4*\k(A), %rdx
            mulx %rdx, LO, HI
            \adding LO, \register
        .endif
    .endif
.endm

/* One pass of `square_limb` over all limbs but the lowest. */
.macro square_pass n, doubling, adding
    xor %eax, %eax /* clears both carries */
    .irp k, INDICES
        .if (\k > 0) && (\k < (2*\n))
            square_limb \k, \n, \doubling, \adding
        .endif
    .endr
.endm

/* A^2 for `n` limbs, left where `product` leaves its result. Clobbers B. */
.macro square n
    /* Each A[i] * A[j] with i < j, once. A row finishes two limbs. */
    .irp i, INDICES
        .if \i < (\n-1)
            mov 8*\i(A), %rdx
            .if \i == 0
                first_row 1, 1, (\n-1)
            .else
                next_row (2*\i+1), (\i+1), (\n-1-\i)
            .endif
            .irp k, (2*\i+1), (2*\i+2)
                .if \k < \n
                    limb \k, mov, \T, SAVED(\k)
                .endif
            .endr
        .endif
    .endr
    /* Twice that, plus each A[i]^2. */
    limb (2*\n-1), xor, \T, \T
    mov (A), %rdx
    mulx %rdx, LO, HI
    mov LO, SAVED(0)
#if ADX
    square_pass \n, adcx, adox
#else
    square_pass \n, adc, none
    square_pass \n, none, adc
#endif
.endm
