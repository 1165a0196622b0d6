//! Two ways to invert, and many inversions for the price of one, by Montgomery's trick.

use super::choice::Fields;
use super::divstep;
use super::element::FieldElement;
use super::power::{power, product};
use super::prime::Prime;
use crate::arch::unroll::{Downwards, inlined};
use crate::arch::{Cpu, MAX_LANES, Portable};
use crate::uint::Uint;

pub trait Inversion {
    /// The inverse in each lane, if none is zero.
    fn invert<F: FieldElement<Prime: Fields>>(element: &F) -> F;
}

/// By [`divstep`], on the 64-bit multiplier.
pub enum Divsteps {}

impl Inversion for Divsteps {
    #[inline(always)]
    fn invert<F: FieldElement<Prime: Fields>>(element: &F) -> F {
        invert(element)
    }
}

/// By the power p − 2. That is several times slower, but takes only the field's own multiplier.
#[allow(dead_code, reason = "only AArch64 runs it")]
pub enum Fermat {}

impl Inversion for Fermat {
    #[inline(always)]
    fn invert<F: FieldElement<Prime: Fields>>(element: &F) -> F {
        power(element, &const { F::Prime::P.minus(&Uint::small(2)) })
    }
}

/// Gives `take` the inverse of `value(i)` for each place `i` of `room`, from the last to the first.
/// A zero makes all of them zero.
#[inline(never)]
pub fn invert_each<F: FieldElement<Prime: Fields>, I: Inversion>(
    room: &mut [F],
    value: &dyn Fn(usize) -> F,
    take: &mut dyn FnMut(usize, &F),
) {
    if room.is_empty() {
        return;
    }
    let mut all = value(0);
    #[allow(clippy::needless_range_loop, reason = "`skip` divides at opt-level z")]
    for i in 1..room.len() {
        room[i] = all;
        all = product(&all, &value(i));
    }
    let mut inverse = I::invert(&all);
    for i in Downwards(0..room.len()) {
        if i == 0 {
            return take(0, &inverse);
        }
        let own = product(&inverse, &room[i]);
        inverse = product(&inverse, &value(i));
        take(i, &own);
    }
}

/// The inverse in each lane. A zero makes all of them zero.
#[inline(always)]
pub fn invert<F: FieldElement<Prime: Fields>>(element: &F) -> F {
    let cpu = element.cpu();
    if const { F::LANES == 1 } {
        return cpu
            .enter(inlined!(|| F::splat(cpu, &divstep::invert::<F::Prime>(&element.to_uint()))));
    }
    cpu.enter(inlined!(|| {
        let mut values = [Uint::ZERO; MAX_LANES];
        element.store(&mut values);
        invert_all::<F::Prime>(&mut values, F::LANES);
        F::load(cpu, &values)
    }))
}

#[inline(never)]
fn invert_all<P: Fields>(values: &mut [Uint; MAX_LANES], count: usize) {
    let (given, mut room) = (*values, [P::Portable::zero(Portable); MAX_LANES]);
    let value = |i: usize| P::Portable::splat(Portable, &given[i]);
    invert_each::<_, Divsteps>(&mut room[..count], &value, &mut |i, inverse| {
        values[i] = inverse.to_uint()
    });
}
