//! The known-answer test that a vector field passes before `Engine::auto` trusts it.
//!
//! A CPU's feature bits can promise more than it does: an emulator whose FMA rounds twice would
//! give wrong secrets and no error.

use crate::arch::unroll::{Downwards, inlined, word};
use crate::arch::{Cpu, Detect, MAX_LANES, Portable, TableColumn, Word};
use crate::field::{FieldElement, Fields, Loose};
use crate::uint::Uint;

/// This CPU must have the field's instructions.
#[inline(always)]
pub fn self_test<F: FieldElement<Prime: Fields, Cpu: Detect>>() -> bool {
    if const { F::LANES == 1 } { true } else { vector_test::<F>(Detect::found()) }
}

#[inline(never)]
fn vector_test<F: FieldElement<Prime: Fields>>(cpu: F::Cpu) -> bool {
    picks_rightly(cpu)
        && is_right::<F::Prime>(F::LANES, &|inputs, results| {
            cpu.enter(inlined!(|| polynomial(&F::load(cpu, inputs)).store(results)))
        })
}

/// Whether each lane can find each entry of a column.
#[inline(never)]
fn picks_rightly<C: Cpu>(cpu: C) -> bool {
    let (mut column, mut wrong) = (TableColumn::default(), 0);
    (0..TableColumn::ENTRIES).for_each(|entry| column.set(entry, dense_word(entry)));
    cpu.enter(inlined!(|| {
        for first in Downwards(0..TableColumn::ENTRIES) {
            let entry = inlined!(|lane: usize| (first + 5 * lane) % TableColumn::ENTRIES);
            let found = cpu.picker(word!(cpu, lane => entry(lane) as u64))(&column);
            for lane in Downwards(0..C::Word::LANES) {
                wrong |= found.lane(lane) ^ dense_word(entry(lane));
            }
        }
    }));
    wrong == 0
}

type Values = [Uint; MAX_LANES];

/// The answers are known from the portable field, which is plain Rust on integers.
#[inline(never)]
fn is_right<P: Fields>(lanes: usize, compute: &dyn Fn(&Values, &mut Values)) -> bool {
    let inputs = core::array::from_fn(|lane| dense(lane).truncate(P::BITS));
    let mut results = [Uint::ZERO; MAX_LANES];
    compute(&inputs, &mut results);
    let known = |input| polynomial(&P::Portable::splat(Portable, input)).to_uint();
    inputs.iter().zip(results).take(lanes).all(|(input, result)| result == known(input))
}

/// x⁴ − x², by a square and a product.
#[inline(always)]
fn polynomial<F: FieldElement>(x: &F) -> F {
    let square = x.loose().square();
    square.add(x).mul(&square.sub(x))
}

#[inline(never)]
fn dense(lane: usize) -> Uint {
    Uint(core::array::from_fn(|word| dense_word(lane + MAX_LANES * word)))
}

/// Bits without a pattern, so that every product of limbs has to be rounded.
#[inline(always)]
fn dense_word(i: usize) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    GOLDEN_RATIO.wrapping_mul(1 + i as u64)
}
