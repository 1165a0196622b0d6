//! The steps of Gollub, Heiniger, Rubeli and Zhao, "Fast implementation of elliptic curve
//! Diffie-Hellman", on y² = x³ − 3x + b. Like theirs, they branch on the scalar.
//!
//! Each multiplies the base point by a scalar in 1..n and gives the affine x and y. Every partial
//! sum is a multiple below n, so no addition is of equal or opposite points.

use std::marker::PhantomData;

use ladderdh::__internals::Uint;
use ladderdh::__internals::curve::WeierstrassCurve;
use ladderdh::__internals::field::{FieldElement, Fields, Loose, invert};
use ladderdh::__internals::point::TablePoint;
use ladderdh::__internals::point::weierstrass::{Entry, Jacobian, Xy};

use crate::number::{Number, Point};

/// From the bit below the highest one, downwards.
fn lower_bits(scalar: &Uint) -> impl Iterator<Item = bool> {
    (0..scalar.bit_length() - 1).rev().map(|position| scalar.bits(position, 1) == 1)
}

/// Double-and-add over the field of `any`, with an inversion in every operation.
pub fn affine<C: WeierstrassCurve, N: Number>(any: &N, scalar: &Uint) -> (Uint, Uint) {
    let base = Point { x: any.constant(&C::BASE_X), y: any.constant(&C::BASE_Y) };
    let one = any.constant(&Uint::ONE);
    let mut sum = base.clone();
    for bit in lower_bits(scalar) {
        let third = sum.x.square().sub(&one);
        sum = sum.along(&third.twice().add(&third).div(&sum.y.twice()), &sum.x.twice());
        if bit {
            sum = sum.along(&base.y.sub(&sum.y).div(&base.x.sub(&sum.x)), &sum.x.add(&base.x));
        }
    }
    (sum.x.value(), sum.y.value())
}

/// Double-and-add on the library's Jacobian formulas, with one inversion at the end.
pub fn jacobian<C, F>(cpu: F::Cpu, scalar: &Uint) -> (Uint, Uint)
where
    C: WeierstrassCurve,
    F: FieldElement<Prime = C::Prime>,
{
    let base = base::<C, F>(cpu).entry();
    let mut sum = Jacobian::<F, C>::from_entry(&base);
    for bit in lower_bits(scalar) {
        sum = sum.double(1);
        if bit {
            sum.add_entry(&base);
        }
    }
    coordinates(&sum)
}

/// The base point times each power of two, which leaves double-and-add only its additions.
pub struct Doublings<C, F: FieldElement>(Vec<Entry<F>>, PhantomData<C>);

impl<C: WeierstrassCurve, F: FieldElement<Prime = C::Prime>> Doublings<C, F> {
    pub fn new(cpu: F::Cpu) -> Self {
        let double = |point: &Xy<F>| {
            Some(to_affine(&Jacobian::<F, C>::from_entry(&point.entry()).double(1)))
        };
        let points = std::iter::successors(Some(base::<C, F>(cpu)), double);
        Self(points.take(C::ORDER.bit_length()).map(|point| point.entry()).collect(), PhantomData)
    }

    pub fn multiply(&self, scalar: &Uint) -> (Uint, Uint) {
        let mut terms = self.0.iter().enumerate().filter(|(i, _)| scalar.bits(*i, 1) == 1);
        let mut sum = Jacobian::<F, C>::from_entry(terms.next().expect("the scalar is not zero").1);
        terms.for_each(|(_, term)| sum.add_entry(term));
        coordinates(&sum)
    }
}

fn base<C: WeierstrassCurve, F: FieldElement>(cpu: F::Cpu) -> Xy<F> {
    Xy { x: F::splat(cpu, &C::BASE_X), y: F::splat(cpu, &C::BASE_Y) }
}

fn to_affine<F: FieldElement<Prime: Fields>, C: WeierstrassCurve>(point: &Jacobian<F, C>) -> Xy<F> {
    point.xy().scale(&invert(&point.z.tight()).loose())
}

fn coordinates<F: FieldElement<Prime: Fields>, C: WeierstrassCurve>(
    point: &Jacobian<F, C>,
) -> (Uint, Uint) {
    let Xy { x, y } = to_affine(point);
    (x.to_uint(), y.to_uint())
}
