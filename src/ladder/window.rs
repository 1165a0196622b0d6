//! Multiplication of any point of a Weierstrass curve of prime order, by signed windows.

use super::keys::Keys;
use crate::arch::unroll::{Downwards, inlined};
use crate::arch::{Cpu, Mask};
use crate::curve::{Digits, WeierstrassCurve};
use crate::field::{FieldElement, Fields, Lanes, Loose, invert};
use crate::point::TablePoint;
use crate::point::weierstrass::{Jacobian, Xy};

const WIDTH: usize = 5;
const MULTIPLES: usize = 1 << (WIDTH - 1);

#[inline(always)]
const fn digits<C: WeierstrassCurve>() -> Digits {
    const { Digits::new(WIDTH, C::ORDER.bit_length()) }
}

/// One key per lane, for odd scalars below the order.
#[inline(always)]
pub fn window<C, F>(cpu: F::Cpu, keys: &Keys) -> Jacobian<F>
where
    C: WeierstrassCurve,
    F: FieldElement<Prime = C::Prime>,
{
    let mut table = [Xy { x: keys.load_x::<F>(cpu), y: keys.load_y(cpu) }; MULTIPLES];
    let one = F::one(cpu).loose();
    fill_odd_multiples(&mut table, &one, &mut [one; MULTIPLES]);
    let lookup = inlined!(|i: usize| {
        cpu.enter(inlined!(|| {
            let digit = keys.digit(cpu, digits::<C>(), i);
            let mut found = table[0];
            #[allow(clippy::needless_range_loop, reason = "`skip` divides at opt-level z")]
            for position in 1..MULTIPLES {
                let wanted = Mask::equal(digit.index, cpu.splat(position as u64));
                found = Xy::select(wanted, &table[position], &found);
            }
            found.negate_where(digit.negative)
        }))
    });

    let mut sum = Jacobian::from_entry(&lookup(digits::<C>().count - 1));
    for i in Downwards(0..digits::<C>().count - 1) {
        sum = sum.double(WIDTH);
        let next = sum.add_entry(&lookup(i));
        sum = if i == 0 { sum.mend_sum(next) } else { next };
    }
    sum
}

/// Given the Jacobian x and y of P in the first place, and its `z`, fills the other places with
/// 3P, 5P, … in affine form, and returns 1/(y·z). `growth` is as long, and only gives room.
///
/// The inversion costs less than it saves in additions. The order is a large prime, so no sum here
/// is exceptional.
#[inline(always)]
pub(super) fn fill_odd_multiples<F: FieldElement<Prime: Fields>>(
    table: &mut [Xy<F>],
    z: &F::Loose,
    growth: &mut [F::Loose],
) -> F::Loose {
    let Xy { x, y } = table[0];
    x.cpu().enter(inlined!(|| {
        // A doubling multiplies z by y.
        let twice = Jacobian { x, y: y.loose(), z: *z }.double(1);
        let (mut step, mut z) = (twice.xy(), twice.z);
        let mut multiple = table[0].scale(&y.loose());

        // Each multiple has a z of its own: that of the one before, times `growth`.
        for i in 1..table.len() {
            (multiple, growth[i]) = step.add_co_z(&multiple);
            table[i] = multiple;
            z = z.mul(&growth[i]).loose();
        }

        let mut inverse = invert(&z.tight()).loose();
        for i in Downwards(1..table.len()) {
            table[i] = table[i].scale(&inverse);
            inverse = inverse.mul(&growth[i]).loose();
        }
        inverse
    }))
}
