//! The ladder for a fixed base of Oliveira, López, Hışıl, Faz-Hernández and Rodríguez-Henríquez,
//! "How to (pre-)compute a ladder".
//!
//! It reads the scalar from the lowest bit, and adds 2^i·P to one of two points whose sum is
//! 2^i·P. A table replaces the doublings, and is read in order. The first point starts at a point S
//! of order four, as the formula cannot start from zero; the cofactor's doublings remove S again.

use super::montgomery_ladder::clear_cofactor;
use super::point_batch::PointBatch;
use crate::arch::unroll::{array, inlined};
use crate::arch::{Cpu, Mask};
use crate::curve::MontgomeryCurve;
use crate::field::{FieldElement, Lanes, Prime};
use crate::point::montgomery::Xz;
use crate::uint::MAX_WORDS;

/// One key per lane.
pub fn mu_ladder<C: MontgomeryCurve, F: FieldElement>(cpu: F::Cpu, keys: &mut PointBatch) {
    cpu.enter(inlined!(|| {
        let mut first = Xz { x: F::splat(cpu, &C::MU.start[0]), z: F::one(cpu) };
        let mut second = Xz { x: F::splat(cpu, &C::MU.start[1]), z: first.z };
        let mut last_bit = cpu.splat(1);

        for i in 0..C::SCALAR_BITS - C::COFACTOR_BITS {
            let mu = &C::MU.entries[i * F::Prime::WORDS..(i + 1) * F::Prime::WORDS];
            let bit = keys.scalar_bits(cpu, C::COFACTOR_BITS + i, 1);
            let swap = Mask::from_bit(bit ^ last_bit);
            last_bit = bit;

            let words: [_; MAX_WORDS] = array!(word => cpu.splat(mu[word % F::Prime::WORDS]));
            let mu = F::from_table(cpu, &words[..mu.len()]).loose();
            let moving = Xz::select(swap, &second, &first);
            second = Xz::select(swap, &first, &second);
            first = moving.add_fixed(&mu, &second);
        }
        // The top bit of a clamped scalar is one, so the points end up in their own places.
        clear_cofactor::<C, F>(&first, keys);
    }));
}
