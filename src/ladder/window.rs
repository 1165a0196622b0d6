//! Multiplication of any point of a Weierstrass curve of prime order, by signed windows.

use super::keys::Keys;
use crate::arch::unroll::inlined;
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
    fill_odd_multiples(&mut table);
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
    for i in (0..digits::<C>().count - 1).rev() {
        sum = sum.double(WIDTH);
        let next = sum.add_entry(&lookup(i));
        sum = if i == 0 { sum.mend_sum(next) } else { next };
    }
    sum
}

/// Given P in the first place, makes the table P, 3P, 5P, … in affine form. The inversion costs
/// less than it saves in additions. The order is a large prime, so no sum here is exceptional.
#[inline(always)]
fn fill_odd_multiples<F: FieldElement<Prime: Fields>>(table: &mut [Xy<F>; MULTIPLES]) {
    let Xy { x, y } = table[0];
    x.cpu().enter(inlined!(|| {
        let twice = Jacobian { x, y: y.loose(), z: F::one(x.cpu()).loose() }.double(1);
        let (mut step, mut z) = (twice.xy(), twice.z);
        let mut multiple = table[0].scale(&z);

        // Each multiple has a z of its own: that of the one before, times `growth`.
        let mut growth = [z; MULTIPLES];
        for i in 1..MULTIPLES {
            (multiple, growth[i]) = step.add_co_z(&multiple);
            table[i] = multiple;
            z = z.mul(&growth[i]).loose();
        }

        let mut inverse = invert(&z.tight()).loose();
        for i in (1..MULTIPLES).rev() {
            table[i] = table[i].scale(&inverse);
            inverse = inverse.mul(&growth[i]).loose();
        }
    }));
}
