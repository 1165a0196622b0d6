//! Multiplication of any point of a Weierstrass curve of prime order, by signed windows.
//!
//! An odd k below 2^(wD) is the sum of D terms d·2^(wi), with each d odd and below 2^w in magnitude. No
//! digit is zero, so no sum needs the point at infinity, and each is read straight from the scalar's bits.
//!
//! An addition fails if the digit and the terms above it agree modulo the order n, up to sign. For k < n,
//! their sum and their difference are odd, and below n unless the digit is the last. There the sum is k,
//! so only equal points can meet, which `TablePoint::fix_doubling_case` handles.

use super::point_batch::PointBatch;
use crate::arch::unroll::{Downwards, inlined};
use crate::arch::{Cpu, Mask, Word, opaque};
use crate::curve::{Digit, WINDOW_BITS, WeierstrassCurve};
use crate::field::{FieldElement, Inversion, Lanes, Loose};
use crate::point::TablePoint;
use crate::point::weierstrass::{Entry, Jacobian, Xy};

pub(super) const MULTIPLES: usize = 1 << (WINDOW_BITS - 1);

/// The digit ±(2·`index` + 1) whose terms have these `signs`.
#[inline(always)]
pub(super) fn digit<W: Word>(signs: W) -> Digit<W> {
    let negative = Mask::from_bit(signs.shr(WINDOW_BITS - 1) ^ signs.cpu().splat(1));
    Digit { index: (signs ^ negative.word()).low_bits(WINDOW_BITS - 1), negative }
}

/// Reads the whole `table`, to find each lane's `index`.
#[inline(always)]
pub(super) fn scan<T: Lanes>(table: &[T; MULTIPLES], index: T::Word) -> T {
    let mut found = table[0];
    #[allow(clippy::needless_range_loop, reason = "`skip` divides at opt-level z")]
    for position in 1..MULTIPLES {
        let wanted = Mask::equal(index, index.cpu().splat(position as u64));
        found = T::select(wanted, &table[position], &found);
    }
    found
}

#[inline(always)]
pub(super) fn look_up<F: FieldElement>(table: &[Xy<F>; MULTIPLES], signs: F::Word) -> Entry<F> {
    table[0].x.cpu().enter(inlined!(|| {
        let digit = digit(signs);
        scan(table, digit.index).negate_where(digit.negative)
    }))
}

/// One key per lane, for odd scalars below the order.
#[inline(always)]
pub fn window<C, F, I: Inversion>(cpu: F::Cpu, keys: &PointBatch) -> Jacobian<F, C>
where
    C: WeierstrassCurve,
    F: FieldElement<Prime = C::Prime>,
{
    let mut table = [Xy { x: keys.load_x::<F>(cpu), y: keys.load_y(cpu) }; MULTIPLES];
    fill_odd_multiples::<C, F, I>(&mut table);
    let count = const { C::ORDER.bit_length().div_ceil(WINDOW_BITS) };
    let signs = inlined!(|i: usize| keys.scalar_bits(cpu, WINDOW_BITS * i + 1, WINDOW_BITS));

    // The top digit is positive.
    let top = signs(count - 1) | cpu.splat(1 << (WINDOW_BITS - 1));
    let mut sum = Jacobian::from_entry(&look_up(&table, top));
    for i in Downwards(0..count - 1) {
        sum = sum.double(WINDOW_BITS);
        sum.add_entry_or_last(&look_up(&table, signs(i)), i == 0);
    }
    sum
}

/// Given P in the first place, fills the others with 3P, 5P, …, and returns the z that all then share.
///
/// If A = 0 no formula sees that z, so it stays. Otherwise an inversion, which costs less than it saves
/// in additions, makes it one. The order is a large prime, so no sum here is exceptional.
#[inline(always)]
pub(super) fn fill_odd_multiples<C, F, I: Inversion>(table: &mut [Xy<F>; MULTIPLES]) -> F::Loose
where
    C: WeierstrassCurve,
    F: FieldElement<Prime = C::Prime>,
{
    let Xy { x, y } = table[0];
    x.cpu().enter(inlined!(|| {
        let one = F::one(x.cpu()).loose();
        let mut growth = [one; MULTIPLES];
        // A doubling multiplies z by y.
        let twice = Jacobian::<F, C>::new(x, y.loose(), one).double(1);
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

        let mut factor = if const { C::A == 0 } { one } else { I::invert(&z.tight()).loose() };
        for i in Downwards(1..count) {
            table[i] = table[i].scale(&factor);
            factor = factor.mul(&growth[i]).loose();
        }
        if const { C::A != 0 } {
            return one;
        }
        table[0] = table[0].scale(&z);
        z
    }))
}
