//! The comb for many keys of a Weierstrass curve. Each strand is summed in affine coordinates, and one
//! inversion a block serves every strand of every key. That takes 6 products a sum, against 11.

use super::comb::entry;
use super::point_batch::{PointBatch, Scratch};
use crate::arch::Cpu;
use crate::arch::unroll::{Downwards, inlined};
use crate::curve::{STRANDS, WeierstrassCurve};
use crate::field::{FieldElement, Loose, invert};
use crate::point::TablePoint;
use crate::point::weierstrass::{Jacobian, PendingSum, Xy};

/// Any number of keys. No sum within a strand is [exceptional](crate::curve::Comb), so no key puts a
/// zero into the shared product.
pub fn affine_comb<C, F>(cpu: F::Cpu, keys: &mut PointBatch)
where
    C: WeierstrassCurve,
    F: FieldElement<Prime = C::Prime>,
{
    let (vectors, top) = (keys.count().div_ceil(F::LANES), C::COMB.blocks() - 1);
    let one = cpu.enter(inlined!(|| F::one(cpu).loose()));
    let mut sums = Scratch::<PendingSum<F>>::from_fn(STRANDS * vectors, |i| {
        let keys = keys.part(i / STRANDS * F::LANES, F::LANES);
        cpu.enter(inlined!(|| {
            let point = entry::<C, F, Jacobian<F, C>>(cpu, &keys, top, i % STRANDS).xy();
            PendingSum { point, run: one, rise: one }
        }))
    });
    for block in Downwards(0..top) {
        let mut product = one;
        for (i, sum) in sums.iter_mut().enumerate() {
            let keys = keys.part(i / STRANDS * F::LANES, F::LANES);
            cpu.enter(inlined!(|| {
                sum.begin(
                    &entry::<C, F, Jacobian<F, C>>(cpu, &keys, block, i % STRANDS),
                    &mut product,
                );
            }));
        }
        let mut inverse = cpu.enter(inlined!(|| invert(&product.tight()).loose()));
        for sum in sums.iter_mut().rev() {
            cpu.enter(inlined!(|| sum.finish(&mut inverse)));
        }
    }
    for vector in 0..vectors {
        let mut keys = keys.part(vector * F::LANES, F::LANES);
        let strands = &sums[STRANDS * vector..];
        cpu.enter(inlined!(|| {
            let strand = inlined!(|i: usize| Xy::entry(&strands[i].point));
            let mut sum = Jacobian::<F, C>::from_entry(&strand(STRANDS - 1));
            for i in Downwards(0..STRANDS - 1) {
                sum = sum.double(1);
                sum.add_entry_or_last(&strand(i), i == 0);
            }
            keys.store(&sum);
        }));
    }
}
