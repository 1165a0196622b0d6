//! Two ways to invert, and many inversions for the price of one, by Montgomery's trick.

use super::choice::Fields;
use super::divstep;
use super::element::{FieldElement, Loose};
use super::power::{power, product};
use super::prime::Prime;
use crate::arch::unroll::{Downwards, array, inlined};
use crate::arch::{Cpu, MAX_LANES, Portable, U64};
use crate::uint::{MAX_WORDS, Uint};

pub trait Inversion {
    /// The inverse in each lane, if none is zero.
    fn invert<F: FieldElement<Prime: Fields>>(element: &F) -> F;
}

/// By [`divide`], on the 64-bit multiplier.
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

/// `y`/`x` modulo p, for both below p and an `x` that is not zero.
///
/// The divsteps only propose the quotient, and a product checks it. So no fault in them can give a wrong
/// result. They are right in every test, so the branch tells nothing.
#[inline(always)]
pub fn divide<P: Fields>(y: &Uint, x: &Uint) -> Uint {
    checked_quotient::<P>(y, x, divstep::divide::<P>)
}

#[inline(never)]
pub fn checked_quotient<P: Fields>(
    y: &Uint,
    x: &Uint,
    propose: impl Fn(&Uint, &Uint) -> Uint,
) -> Uint {
    let quotient = propose(y, x);
    // Inlined: each pass through memory would stall, and a key would lose 1% more.
    let load = inlined!(|value: &Uint| {
        let words: [_; MAX_WORDS] = array!(i => U64(value.0[i]));
        <P::Portable as FieldElement>::Inlined::from_words(Portable, &words[..P::WORDS])
    });
    let error = inlined!(|| load(&quotient).loose().mul(&load(x).loose()).sub_tight(&load(y)));
    let is_right = quotient.is_below(&P::P).reveal() && error().to_uint().is_zero().reveal();
    if is_right { quotient } else { by_power::<P::Portable>(y, x) }
}

#[cold]
#[inline(never)]
fn by_power<F: FieldElement<Prime: Fields, Cpu = Portable>>(y: &Uint, x: &Uint) -> Uint {
    product(&F::splat(Portable, y), &Fermat::invert(&F::splat(Portable, x))).to_uint()
}

/// Gives `take` the inverse of `value(i)` for each place `i` of `room`, from the last to the first.
/// None may be zero.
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

/// The inverse in each lane, if none is zero.
#[inline(always)]
pub fn invert<F: FieldElement<Prime: Fields>>(element: &F) -> F {
    let cpu = element.cpu();
    if const { F::LANES == 1 } {
        return cpu.enter(inlined!(|| F::splat(
            cpu,
            &divide::<F::Prime>(&Uint::ONE, &element.to_uint())
        )));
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
