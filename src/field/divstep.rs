//! Inversion modulo any odd number in constant time, by Bernstein and Yang's divsteps ("Fast
//! constant-time gcd computation and modular inversion"), started from δ = 1/2.
//!
//! The steps take (f, g) from (p, x) to (±1, 0), and keep y·f ≡ d·x and y·g ≡ e·x modulo p. The next n
//! steps depend only on the lowest n bits of f and g, so they run on single words, and the matrix
//! that they amount to is applied to the long numbers once a round.

use core::marker::PhantomData;

use super::prime::Prime;
use crate::arch::unroll::{array, inlined, unroll};
use crate::arch::{Mask, U64, opaque};
use crate::checked::{Exact, check};
use crate::uint::Uint;

/// Steps that fit in one word beside their matrix.
pub const PACKED_STEPS: usize = 20;
/// Where a [packed](packed_steps) word has its value.
pub const VALUE_SHIFT: usize = 64 - PACKED_STEPS;
/// In the word of g, this keeps a negative row from borrowing from the value.
pub const BIAS: i64 = 1 << (VALUE_SHIFT - 1);

#[cfg(not(narrow_multiplier))]
type Wide = i128;
#[cfg(narrow_multiplier)]
type Wide = i64;

/// The steps of a round, which are also the bits of a limb.
const LIMB_BITS: usize = if size_of::<Wide>() == 16 { 3 * PACKED_STEPS } else { PACKED_STEPS };
const LIMB_MASK: i64 = (1 << LIMB_BITS) - 1;
const MAX_LIMBS: usize = 540 / LIMB_BITS;

/// Lower limbs in 0..2^`LIMB_BITS`; the top one in use has the sign.
type Limbs = [i64; MAX_LIMBS];

/// 2^n times what n steps do to (f, g). In each row the magnitudes add up to at most 2^n.
type Matrix = [[i64; 2]; 2];

/// `y`/`x` modulo p for both below p, and 0 if `x` is. The library calls it through [`divide`](super::divide), which checks it.
#[inline(never)]
pub fn divide<P: Prime>(y: &Uint, x: &Uint) -> Uint {
    Inversion::<P>::run(y, x).0
}

/// ζ after the inversion of zero, from which the prover counts the steps.
#[cfg(feature = "__internals")]
pub fn last_zeta<P: Prime>() -> i64 {
    Inversion::<P>::run(&Uint::ONE, &Uint::ZERO).1
}

struct Inversion<P>(PhantomData<P>);

impl<P: Prime> Inversion<P> {
    /// d and e reach −2p.
    const LIMBS: usize = {
        assert!(P::BITS + 2 <= MAX_LIMBS * LIMB_BITS, "the prime is too long");
        (P::BITS + 2).div_ceil(LIMB_BITS)
    };
    const MODULUS: Limbs = split(&P::P);
    /// The same in limbs on both sides of zero, of which most are zero, so that their products vanish.
    const SPARSE_MODULUS: Limbs = {
        let (mut limbs, mut i) = (Self::MODULUS, 0);
        while i < Self::LIMBS - 1 {
            if limbs[i] > LIMB_MASK / 2 {
                limbs[i] -= 1 << LIMB_BITS;
                limbs[i + 1] += 1;
            }
            i += 1;
        }
        limbs
    };
    /// Enough for every input, by the bound of Wuille's safegcd-bounds.
    const ROUNDS: usize = ((45907 * P::BITS + 30179) / 19929).div_ceil(LIMB_BITS);

    /// The quotient, and the last ζ.
    #[inline(always)]
    fn run(y: &Uint, x: &Uint) -> (Uint, i64) {
        let (mut f_g, mut d_e) = ([Self::MODULUS, split(x)], [[0; MAX_LIMBS], split(y)]);
        // −δ − 1/2, so that its sign says whether δ > 0.
        let mut zeta = -1;
        for _ in 0..Self::ROUNDS {
            let matrix = round(&mut zeta, f_g[0][0], f_g[1][0]);
            Self::apply(&matrix, &mut f_g, [0, 0]);
            let multiples = array!(row => Self::clearing_multiple(matrix[row], &d_e));
            Self::apply(&matrix, &mut d_e, multiples);
        }
        check!(f_g[1] == [0; MAX_LIMBS]);

        let (d, twice_p) = (Self::join(&d_e[0]), const { P::P.shl(1) });
        let negative = Mask::from_bit(U64(f_g[0][Self::LIMBS - 1] as u64 >> 63));
        let inverse = Uint::select(negative, &twice_p.minus(&d), &twice_p.plus(&d));
        (inverse.reduce_once(&twice_p).reduce_once(&P::P), zeta)
    }

    /// The multiple of p that makes a row's sum divisible by 2^`LIMB_BITS`. It also adds p to a
    /// negative d or e first, and is otherwise not positive, which keeps both in (−2p, p).
    #[inline(always)]
    fn clearing_multiple([u, v]: [i64; 2], [d, e]: &[Limbs; 2]) -> i64 {
        let raise = (u & sign(d[Self::LIMBS - 1])).plus(v & sign(e[Self::LIMBS - 1]));
        let low = u.wrapping_mul(d[0]).wrapping_add(v.wrapping_mul(e[0]));
        let clears = low.wrapping_mul(const { P::P.negated_inverse() } as i64);
        raise.minus(raise.wrapping_sub(clears) & LIMB_MASK)
    }

    /// `pair` ← (`matrix`·`pair` + `multiples`·p) / 2^`LIMB_BITS`, which must be exact.
    #[inline(always)]
    fn apply(matrix: &Matrix, pair: &mut [Limbs; 2], multiples: [i64; 2]) {
        let product = inlined!(|a: i64, b: i64| (a as Wide).times(b as Wide));
        let mut sums: [Wide; 2] = [0, 0];
        unroll!(i in MAX_LIMBS => if i < Self::LIMBS {
            let (first, second) = (pair[0][i], pair[1][i]);
            unroll!(row in 2 => {
                let [u, v] = matrix[row];
                let sum = sums[row].plus(product(u, first).plus(product(v, second)));
                let sum = sum.plus(product(multiples[row], Self::SPARSE_MODULUS[i]));
                if i > 0 {
                    pair[row][i - 1] = sum as i64 & LIMB_MASK;
                }
                sums[row] = sum >> LIMB_BITS;
            });
        });
        unroll!(row in 2 => pair[row][Self::LIMBS - 1] = sums[row] as i64);
    }

    /// The value in two's complement.
    #[inline(always)]
    fn join(limbs: &Limbs) -> Uint {
        let mut value = Uint::ZERO;
        for (i, word) in value.0.iter_mut().enumerate() {
            for (j, &limb) in limbs[..Self::LIMBS].iter().enumerate() {
                let offset = (j * LIMB_BITS) as isize - 64 * i as isize;
                *word |= match offset {
                    64.. => 0,
                    0.. => limb << offset,
                    _ => limb >> (-offset).min(63),
                } as u64;
            }
        }
        value
    }
}

#[inline(always)]
const fn split(value: &Uint) -> Limbs {
    let (mut limbs, mut i) = ([0; MAX_LIMBS], 0);
    while i < MAX_LIMBS {
        limbs[i] = value.bits(i * LIMB_BITS, LIMB_BITS) as i64;
        i += 1;
    }
    limbs
}

/// All ones if `value` is negative.
#[inline(always)]
fn sign(value: i64) -> i64 {
    opaque((value >> 63) as u64) as i64
}

/// `LIMB_BITS` steps, from the lowest limbs of f and g.
#[inline(always)]
fn round(zeta: &mut i64, f: i64, g: i64) -> Matrix {
    let dot = inlined!(|[u, v]: [i64; 2], a: i64, b: i64| {
        u.wrapping_mul(a).wrapping_add(v.wrapping_mul(b))
    });
    let (mut total, mut low) = ([[1, 0], [0, 1]], [f, g]);
    // A count that the compiler cannot see keeps it from copying the steps.
    for _ in 0..opaque((LIMB_BITS / PACKED_STEPS) as u64) {
        let rows = packed_steps(zeta, low[0], low[1]);
        low = array!(row => dot(rows[row], low[0], low[1]) >> PACKED_STEPS);
        total = array!(row => array!(i => dot(rows[row], total[0][i], total[1][i])));
    }
    total
}

/// Twenty steps, on words that hold a value's low bits at their top, and below those its row of the matrix,
/// in two fields of 22 bits. One addition then serves all three.
///
/// Where a step halves g, these double f, and then look one bit higher: so the next step waits for no shift.
/// After i steps the words hold 2^i times the values, and the magnitudes in a row add up to at most 2^i.
#[inline(always)]
pub fn packed_steps(zeta: &mut i64, f: i64, g: i64) -> Matrix {
    let words = [*zeta, f << VALUE_SHIFT | 1, g << VALUE_SHIFT | BIAS | 1 << 22];
    #[cfg(all(x86_kernels, not(rust_divsteps)))]
    let [after, f, g] = crate::arch::inline::divsteps(words);
    #[cfg(all(arm_kernels, not(rust_divsteps)))]
    let [after, f, g] = crate::arch::kernels::divsteps(words);
    #[cfg(any(not(any(x86_kernels, arm_kernels)), rust_divsteps))]
    let [after, f, g] = portable_steps(words);
    *zeta = after;
    array!(row => {
        let word = [f, g ^ BIAS][row];
        [word << 42 >> 42, word.wrapping_add(1 << 21) << PACKED_STEPS >> 42]
    })
}

/// Twenty divsteps on ζ and the [packed](packed_steps) words of f and g:
///
/// | | δ | f | g |
/// |---|---|---|---|
/// | g odd and δ > 0 | 1 − δ | g | (g − f)/2 |
/// | g odd otherwise | 1 + δ | f | (g + f)/2 |
/// | g even | 1 + δ | f | g/2 |
#[cfg(any(not(any(x86_kernels, arm_kernels)), rust_divsteps, feature = "__internals"))]
#[inline(always)]
pub fn portable_steps([mut zeta, mut f, mut g]: [i64; 3]) -> [i64; 3] {
    for bits_above in crate::arch::unroll::Downwards(0..PACKED_STEPS) {
        // The bit lies in the upper half, which spares a 32-bit CPU a long shift.
        let odd = sign(i64::from(((g >> 32) as i32) << bits_above));
        let positive = sign(zeta);
        let swap = positive & odd;
        let sum = g.wrapping_add((f ^ positive).wrapping_sub(positive) & odd);
        f = (f ^ (f ^ g.wrapping_sub(BIAS)) & swap) << 1;
        zeta = (zeta ^ swap).minus(1);
        g = sum;
    }
    [zeta, f, g]
}
