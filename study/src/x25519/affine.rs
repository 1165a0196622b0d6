//! The paper's ladder, on affine points of B·y² = x³ + A·x² + x. Every formula divides.

use std::fmt;

use ladderdh::__internals::Uint;
use ladderdh::__internals::curve::MontgomeryCurve;
use ladderdh::X25519;

use crate::number::{Number, Point};

/// From RFC 7748, section 4.1.
const BASE_Y: Uint =
    Uint::hex("20ae19a1b8a086b4 e01edd2c7748d14c 923d4d7e6d7c61b2 29e9c5a27eced3d9");

#[derive(Clone, Copy, Debug)]
pub enum Formulas {
    /// As printed in the paper's section 2, each coordinate on its own.
    Base,
    /// One slope for both coordinates, sums for small multiples, and no product with B = 1.
    Optimised,
}

impl Formulas {
    pub const ALL: [Self; 2] = [Self::Base, Self::Optimised];
}

impl fmt::Display for Formulas {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Base => "affine base",
            Self::Optimised => "affine optimised",
        })
    }
}

pub struct Curve<N> {
    formulas: Formulas,
    a: N,
    b: N,
    one: N,
    three: N,
    pub base: Point<N>,
}

impl<N: Number> Curve<N> {
    /// Curve25519 over the field of `any`.
    pub fn new(any: &N, formulas: Formulas) -> Self {
        let [a, b, one, three] = [486662, 1, 1, 3].map(|small| any.constant(&Uint::small(small)));
        let base = Point { x: any.constant(&X25519::BASE), y: any.constant(&BASE_Y) };
        Self { formulas, a, b, one, three, base }
    }

    /// The x of a clamped `scalar` times the base point.
    ///
    /// The top bit is set, so the ladder starts past the point at infinity. A sum can reach that
    /// point only in the last three steps, whose bits are zero and whose sums go unused.
    pub fn public_key(&self, scalar: &Uint) -> Uint {
        let (mut r0, mut r1) = (self.base.clone(), self.double(&self.base));
        for position in (0..X25519::SCALAR_BITS - 1).rev() {
            let swap = |r0: &mut Point<N>, r1: &mut Point<N>| {
                N::swap_if(scalar.bits(position, 1), &mut r0.x, &mut r1.x);
                N::swap_if(scalar.bits(position, 1), &mut r0.y, &mut r1.y);
            };
            swap(&mut r0, &mut r1);
            (r0, r1) = (self.double(&r0), self.add(&r0, &r1));
            swap(&mut r0, &mut r1);
        }
        r0.x.value()
    }

    pub fn add(&self, p: &Point<N>, q: &Point<N>) -> Point<N> {
        let (Self { a, b, .. }, differences) = (self, || (q.x.sub(&p.x), q.y.sub(&p.y)));
        let (dx, dy) = differences();
        match self.formulas {
            Formulas::Base => {
                let x = b.mul(&dy.square()).div(&dx.square()).sub(a).sub(&p.x).sub(&q.x);
                let (dx, dy) = differences();
                let linear = p.x.twice().add(&q.x).add(a).mul(&dy).div(&dx);
                Point { x, y: linear.sub(&b.mul(&cube(&dy)).div(&cube(&dx))).sub(&p.y) }
            }
            Formulas::Optimised => p.along(&dy.div(&dx), &a.add(&p.x).add(&q.x)),
        }
    }

    pub fn double(&self, p: &Point<N>) -> Point<N> {
        let (Self { a, b, one, three, .. }, Point { x, y }) = (self, p);
        match self.formulas {
            Formulas::Base => {
                let slope = || {
                    three.mul(&x.square()).add(&a.mul(x).twice()).add(one).div(&b.mul(y).twice())
                };
                let new_x = b.mul(&slope().square()).sub(a).sub(x).sub(x);
                let l = slope();
                Point { x: new_x, y: three.mul(x).add(a).mul(&l).sub(&b.mul(&cube(&l))).sub(y) }
            }
            Formulas::Optimised => {
                let xx = x.square();
                let slope = xx.add(&a.mul(x)).twice().add(&xx).add(one).div(&y.twice());
                p.along(&slope, &a.add(&x.twice()))
            }
        }
    }
}

fn cube<N: Number>(x: &N) -> N {
    x.square().mul(x)
}
