//! Multiplication of any point of y² = x³ + b, by signed windows over both parts of a
//! [split](crate::curve::Endomorphism) scalar.

use super::point_batch::PointBatch;
use super::window::{MULTIPLES, digit, fill_odd_multiples, look_up, scan};
use crate::arch::unroll::{Downwards, array, inlined};
use crate::arch::{Cpu, Mask, Quad, opaque};
use crate::curve::{K2_POSITION, WINDOW_BITS, WeierstrassCurve};
use crate::field::{Divsteps, FieldElement, Lanes, Loose, Prime, product};
use crate::point::TablePoint;
use crate::point::lanes::{LOWER, lanes, only};
use crate::point::projective_lanes::Projective;
use crate::point::weierstrass::{Jacobian, Xy};
use crate::uint::Uint;

/// Where the signs of a window start, for k₁ (`part` 0) or k₂.
#[inline(always)]
const fn position(part: usize, window: usize) -> usize {
    K2_POSITION * part + WINDOW_BITS * window + 1
}

/// What both routines here take for odd scalars below the order.
#[inline(never)]
pub fn split_scalars<C: WeierstrassCurve>(scalars: &mut [Uint]) {
    for scalar in scalars {
        *scalar = C::ENDOMORPHISM.split(scalar, C::Prime::BITS);
    }
}

/// One key per lane.
#[inline(always)]
pub fn glv_window<C, F>(cpu: F::Cpu, keys: &PointBatch) -> Jacobian<F, C>
where
    C: WeierstrassCurve,
    F: FieldElement<Prime = C::Prime>,
{
    let mut table = [Xy { x: keys.load_x::<F>(cpu), y: keys.load_y(cpu) }; MULTIPLES];
    let z = fill_odd_multiples::<C, F, Divsteps>(&mut table);
    let beta = F::splat(cpu, &C::ENDOMORPHISM.beta).loose();
    let entry = inlined!(|part: usize, window: usize| {
        cpu.enter(inlined!(|| {
            let entry = look_up(&table, keys.scalar_bits(cpu, position(part, window), WINDOW_BITS));
            if part == 0 { entry } else { entry.with_x_times(&beta) }
        }))
    });
    let both = inlined!(|window: usize| {
        let mut sum = Jacobian::<F, C>::from_entry(&entry(0, window));
        sum.add_entry(&entry(1, window));
        sum
    });

    let mut sum = both(C::ENDOMORPHISM.windows - 1).double(WINDOW_BITS);
    for window in Downwards(1..C::ENDOMORPHISM.windows - 1) {
        sum.add_entry(&entry(0, window));
        sum.add_entry(&entry(1, window));
        sum = sum.double(WINDOW_BITS);
    }
    sum = sum.fix_doubling_case(sum.add(&both(0)));
    sum.z = sum.z.mul(&z).loose();
    sum
}

/// Each of `KEYS` keys on four lanes. The end is narrow, and runs on the field `Ends`.
#[inline(always)]
pub fn packed_glv<C, F, Ends, const KEYS: usize>(cpu: F::Cpu, keys: &mut PointBatch)
where
    C: WeierstrassCurve,
    F: FieldElement<Word: Quad>,
    Ends: FieldElement<Cpu: Default>,
{
    for (key, result) in windows::<C, F, KEYS>(cpu, keys).iter().enumerate() {
        finish::<C, Ends>(&mut keys.part(key, 1), result);
    }
}

#[inline(never)]
fn finish<C: WeierstrassCurve, F: FieldElement<Cpu: Default>>(
    keys: &mut PointBatch,
    [x, y, z, _]: &[Uint; 4],
) {
    let [x, y, z, u] = [x, y, z, &C::ISOMORPHISM].map(|value| F::splat(Default::default(), value));
    // The way back from the other curve multiplies a Jacobian z by u.
    let (x, y) = (product(&x, &z), product(&y, &product(&z, &z)));
    keys.store(&Jacobian::<F, C>::new(x, y.loose(), product(&z, &u).loose()));
}

/// Each key's [`Projective`] point, on y² = x³ + 1/3.
#[inline(always)]
fn windows<C: WeierstrassCurve, F: FieldElement<Word: Quad>, const KEYS: usize>(
    cpu: F::Cpu,
    keys: &PointBatch,
) -> [[Uint; 4]; KEYS] {
    let mut lanes: [_; KEYS] = array!(key => [keys.x[key], keys.y[key], Uint::ONE, Uint::ONE]);
    cpu.enter(inlined!(|| {
        // An entry is (x, y, z, βx).
        lanes!(X, Y, Z, BETA_X);
        let (one, u) = (F::one(cpu), F::splat(cpu, &C::ISOMORPHISM));
        let factors = one.merge(&F::splat(cpu, &C::ENDOMORPHISM.beta), only(BETA_X)).loose();
        // (u²x, u³y, 1)
        let (both, mut point) = (one.merge(&u, LOWER), F::load(cpu, lanes.as_flattened()));
        for scale in &[both, both, one.merge(&u, only(Y))] {
            point = product(&point, scale);
        }
        let mut multiple = Projective::from_entry(point, Mask::from_bit(cpu.splat(0)));
        let (twice, mut table) = (multiple.double(cpu, 1), [F::zero(cpu); MULTIPLES]);
        // A count that the compiler cannot see keeps it from copying the loop.
        for i in 0..opaque(MULTIPLES as u64) as usize {
            if i > 0 {
                multiple = multiple.add(cpu, &twice);
            }
            table[i % MULTIPLES] = multiple.0.shuffle([X, Y, Z, X]).mul(&factors);
        }

        let entry = inlined!(|part: usize, window: usize| {
            cpu.enter(inlined!(|| {
                let digit =
                    digit(keys.spread_bits::<_, KEYS>(cpu, position(part, window), WINDOW_BITS));
                let found = scan(&table, digit.index);
                let found = if part == 0 { found } else { found.shuffle([BETA_X, Y, Z, X]) };
                Projective::from_entry(found, digit.negative)
            }))
        });
        let top = C::ENDOMORPHISM.windows - 1;
        let mut sum: Projective<F> = entry(0, top);
        sum = sum.add(cpu, &entry(1, top));
        for window in Downwards(0..top) {
            sum = sum.double(cpu, WINDOW_BITS);
            sum = sum.add(cpu, &entry(0, window));
            sum = sum.add(cpu, &entry(1, window));
        }
        sum.0.tight().store(lanes.as_flattened_mut());
    }));
    lanes
}
