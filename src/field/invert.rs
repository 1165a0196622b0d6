//! Many inversions for the price of one.

use super::choice::Fields;
use super::divstep;
use super::element::{FieldElement, Lanes, Loose};
use crate::arch::unroll::inlined;
use crate::arch::{MAX_LANES, Portable};
use crate::uint::Uint;

/// Replaces up to `MAX` values below p by their inverses, with Montgomery's trick. A zero stays
/// zero and does not disturb the others.
#[inline(never)]
pub fn invert_all<P: Fields, const MAX: usize>(values: &mut [Uint]) {
    if const { MAX == 1 } || values.len() == 1 {
        values[0] = divstep::invert::<P>(&values[0]);
        return;
    }
    let (zero, one) = (P::Portable::zero(Portable), P::Portable::one(Portable));
    let nonzero = |value: &Uint| {
        P::Portable::select(value.is_zero(), &one, &P::Portable::splat(Portable, value)).loose()
    };

    let (mut products_before, mut product) = ([one; MAX], one);
    for (before, value) in products_before.iter_mut().zip(&*values) {
        *before = product;
        product = product.loose().mul(&nonzero(value));
    }
    let mut inverse = P::Portable::splat(Portable, &divstep::invert::<P>(&product.to_uint()));
    for (before, value) in products_before.iter().zip(values).rev() {
        let own = inverse.loose().mul(&before.loose());
        inverse = inverse.loose().mul(&nonzero(value));
        *value = P::Portable::select(value.is_zero(), &zero, &own).to_uint();
    }
}

/// The inverse in each lane, or zero.
#[inline(always)]
pub fn invert<F: FieldElement<Prime: Fields>>(element: &F) -> F {
    let mut values = [Uint::ZERO; MAX_LANES];
    element.store(&mut values);
    invert_all::<F::Prime, MAX_LANES>(values.split_at_mut(F::LANES).0);
    F::load(element.cpu(), inlined!(|lane: usize| &values[lane]))
}
