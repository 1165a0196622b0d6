//! Multiplication of any point of a Weierstrass curve of prime order, by signed windows.
//!
//! An odd k below 2^(wD) is the sum of D terms d·2^(wi), with each d odd and below 2^w in magnitude. No
//! digit is zero, so no sum needs the point at infinity, and each is read straight from the scalar's bits.
//!
//! An addition fails if the digit and the terms above it agree modulo the order n, up to sign. For k < n,
//! their sum and their difference are odd, and below n unless the digit is the last. There the sum is k,
//! so only equal points can meet, which `TablePoint::mend_sum` handles.

use super::keys::Keys;
use crate::arch::unroll::{Downwards, inlined};
use crate::arch::{Cpu, Mask, Word, opaque};
use crate::curve::{Digit, WeierstrassCurve};
use crate::field::{FieldElement, Fields, Lanes, Loose, invert};
use crate::point::TablePoint;
use crate::point::weierstrass::{Jacobian, Xy};

const WIDTH: usize = 5;
const MULTIPLES: usize = 1 << (WIDTH - 1);

/// Digit `i` of `count` in each lane, as ±(2·`index` + 1). The top one is positive.
#[inline(always)]
fn digit<C: Cpu>(cpu: C, keys: &Keys, i: usize, count: usize) -> Digit<C::Word> {
    let top = cpu.splat(u64::from(i == count - 1) << (WIDTH - 1));
    let bits = keys.scalar_bits(cpu, WIDTH * i + 1, WIDTH) | top;
    let negative = Mask::from_bit(bits.shr(WIDTH - 1) ^ cpu.splat(1));
    Digit { index: (bits ^ negative.word()).low_bits(WIDTH - 1), negative }
}

/// One key per lane, for odd scalars below the order.
#[inline(always)]
pub fn window<C, F>(cpu: F::Cpu, keys: &Keys) -> Jacobian<F>
where
    C: WeierstrassCurve,
    F: FieldElement<Prime = C::Prime>,
{
    let mut table = [Xy { x: keys.load_x::<F>(cpu), y: keys.load_y(cpu) }; MULTIPLES];
    fill_odd_multiples(&mut table);
    let count = const { C::ORDER.bit_length().div_ceil(WIDTH) };
    let lookup = inlined!(|i: usize| {
        cpu.enter(inlined!(|| {
            let digit = digit(cpu, keys, i, const { C::ORDER.bit_length().div_ceil(WIDTH) });
            let mut found = table[0];
            #[allow(clippy::needless_range_loop, reason = "`skip` divides at opt-level z")]
            for position in 1..MULTIPLES {
                let wanted = Mask::equal(digit.index, cpu.splat(position as u64));
                found = Xy::select(wanted, &table[position], &found);
            }
            found.negate_where(digit.negative)
        }))
    });

    let mut sum = Jacobian::from_entry(&lookup(count - 1));
    for i in Downwards(0..count - 1) {
        sum = sum.double(WIDTH);
        sum.add_entry_or_last(&lookup(i), i == 0);
    }
    sum
}

/// Given P in the first place, fills the others with 3P, 5P, …
///
/// The inversion costs less than it saves in additions. The order is a large prime, so no sum here
/// is exceptional.
#[inline(always)]
fn fill_odd_multiples<F: FieldElement<Prime: Fields>>(table: &mut [Xy<F>; MULTIPLES]) {
    let Xy { x, y } = table[0];
    x.cpu().enter(inlined!(|| {
        let one = F::one(x.cpu()).loose();
        let mut growth = [one; MULTIPLES];
        // A doubling multiplies z by y.
        let twice = Jacobian { x, y: y.loose(), z: one }.double(1);
        let (mut step, mut z) = (twice.xy(), twice.z);
        let mut multiple = table[0].scale(&y.loose());

        // A count that the compiler cannot see keeps it from copying the loops.
        let count = opaque(MULTIPLES as u64) as usize;
        // Each multiple has a z of its own: that of the one before, times `growth`.
        for i in 1..count {
            (multiple, growth[i]) = step.add_co_z(&multiple);
            table[i] = multiple;
            z = z.mul(&growth[i]).loose();
        }

        let mut inverse = invert(&z.tight()).loose();
        for i in Downwards(1..count) {
            table[i] = table[i].scale(&inverse);
            inverse = inverse.mul(&growth[i]).loose();
        }
    }))
}
