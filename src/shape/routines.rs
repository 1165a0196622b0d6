//! The routines that `paths.rs` names, for any field.
//!
//! One that sees a secret returns how much stack it may have used, which is then wiped. That is a count
//! of its field's elements: in general, and on a microcontroller. `cargo xtask wipe` fails if a routine
//! outgrows either.

use super::contract::Shape;
use super::montgomery::MontgomeryShape;
use super::weierstrass::WeierstrassShape;
use crate::arch::depth::{IS_MICROCONTROLLER, of_arithmetic};
use crate::arch::unroll::inlined;
use crate::arch::{Cpu, Quad};
use crate::curve::{MontgomeryCurve, WeierstrassCurve};
use crate::field::sqrt::public_sqrt;
use crate::field::{FieldElement, Inversion, divide};
use crate::ladder::affine::{make_finite, to_affine};
use crate::ladder::comb::{comb, packed_comb};
use crate::ladder::{PointBatch, co_z, glv, montgomery_ladder, mu, window};
use crate::point::edwards::Extended;
use crate::point::weierstrass::Jacobian;
use crate::uint::Uint;
#[cfg(feature = "alloc")]
use {
    crate::arch::MAX_LANES,
    crate::field::sqrt::public_sqrts,
    crate::ladder::peer_table::{PeerTable, Rows, edwards_base, peer_table, rows},
    crate::ladder::{Scratch, affine_comb::affine_comb},
};

#[inline(always)]
const fn stack<F: FieldElement>(elements: usize, on_microcontroller: usize) -> usize {
    let elements = if IS_MICROCONTROLLER { on_microcontroller } else { elements };
    of_arithmetic(elements, size_of::<F>(), F::LANES)
}

/// Defines routines on points, each with its elements of stack.
macro_rules! routines {
    ($prime:ty, |$cpu:ident, $points:ident| $(
        $(#[$attribute:meta])* $visibility:vis fn $name:ident<F $(: $word:ident)? $(, $second:ident: $bound:path)?>
        [$($elements:expr),+] $body:block
    )+) => {$(
        $(#[$attribute])*
        #[inline(always)]
        #[allow(dead_code, reason = "each architecture runs some")]
        $visibility fn $name<F: FieldElement<Prime = $prime $(, Word: $word)?> $(, $second: $bound)?>(
            $cpu: F::Cpu,
            $points: &mut PointBatch,
        ) -> usize {
            $body
            stack::<F>($($elements),+)
        }
    )+};
}

impl<C: MontgomeryCurve> MontgomeryShape<C> {
    routines! { C::Prime, |cpu, points|
        pub fn ladder<F> [48, 36] {
            montgomery_ladder::ladder::<C, F>(cpu, points);
        }
        pub fn packed_ladder<F: Quad> [30, 30] {
            montgomery_ladder::packed_ladder::<C, F, 1>(cpu, points);
        }
        pub fn two_packed_ladders<F: Quad> [30, 30] {
            montgomery_ladder::packed_ladder::<C, F, 2>(cpu, points);
        }
        pub fn pair_ladder<F: Quad> [30, 30] {
            montgomery_ladder::pair_ladder::<C, F>(cpu, points);
        }
        pub fn three_lane_ladder<F: Quad> [30, 30] {
            montgomery_ladder::three_lane_ladder::<C, F>(cpu, points);
        }
        pub fn mu_ladder<F> [40, 49] {
            mu::mu_ladder::<C, F>(cpu, points);
        }
        pub fn comb<F> [40, 36] {
            cpu.enter(inlined!(|| store_u::<C, F>(&comb::<C, F, _>(cpu, points), points)));
        }
        pub fn packed_comb<F: Quad> [48, 48] {
            cpu.enter(inlined!(|| store_u::<C, F>(&packed_comb::<C, F, _>(cpu, points), points)));
        }
        /// For one key.
        pub fn divide<F> [16, 16] {
            _ = cpu;
            make_finite(&mut points.x[0], &mut points.z[0]);
            points.x[0] = divide::<C::Prime>(&points.x[0], &points.z[0]);
        }
    }

    #[cfg(feature = "alloc")]
    pub fn peer_rows<F: FieldElement<Prime = C::Prime>>(cpu: F::Cpu, key: &[u8]) -> Option<Rows> {
        Some(rows::<C, F, Extended<F, C>>(cpu, &edwards_base::<C>(&Self::point(key).0)?))
    }

    #[cfg(feature = "alloc")]
    pub fn peer_table<F: FieldElement<Prime = C::Prime>>(cpu: F::Cpu, rows: &Rows) -> PeerTable {
        peer_table::<C, F, Extended<F, C>>(cpu, rows)
    }
}

#[inline(always)]
fn store_u<C: MontgomeryCurve, F: FieldElement>(point: &Extended<F, C>, points: &mut PointBatch) {
    let (numerator, denominator) = point.montgomery_u();
    numerator.store(points.x);
    denominator.store(points.z);
}

impl<C: WeierstrassCurve> WeierstrassShape<C> {
    /// A tree keeps four elements for every two blocks. Two trees share a frame, which is gone before the
    /// strands are joined.
    const TREE_ELEMENTS: usize =
        if C::COMB.blocks() <= 16 { 60 + 2 * C::COMB.blocks() } else { 84 };

    routines! { C::Prime, |cpu, points|
        pub fn window<F, I: Inversion> [108, 124] {
            cpu.enter(inlined!(|| points.store(&window::window::<C, F, I>(cpu, points))));
        }
        pub fn glv_window<F> [108, 124] {
            glv::split_scalars::<C>(points.scalars);
            cpu.enter(inlined!(|| points.store(&glv::glv_window::<C, F>(cpu, points))));
        }
        pub fn packed_co_z<F: Quad, Ends: FieldElement<Cpu: Default>> [30, 30] {
            co_z::packed_co_z::<C, F, Ends, 1, false>(cpu, points);
        }
        pub fn packed_co_z_low_latency<F: Quad, Ends: FieldElement<Cpu: Default>> [30, 30] {
            co_z::packed_co_z::<C, F, Ends, 1, true>(cpu, points);
        }
        pub fn two_packed_co_z<F: Quad, Ends: FieldElement<Cpu: Default>> [30, 30] {
            co_z::packed_co_z::<C, F, Ends, 2, false>(cpu, points);
        }
        pub fn packed_glv<F: Quad, Ends: FieldElement<Cpu: Default>> [56, 56] {
            glv::split_scalars::<C>(points.scalars);
            glv::packed_glv::<C, F, Ends, 1>(cpu, points);
        }
        pub fn two_packed_glv<F: Quad, Ends: FieldElement<Cpu: Default>> [56, 56] {
            glv::split_scalars::<C>(points.scalars);
            glv::packed_glv::<C, F, Ends, 2>(cpu, points);
        }
        pub fn comb<F> [40, 48] {
            cpu.enter(inlined!(|| points.store(&comb::<C, F, Jacobian<F, C>>(cpu, points))));
        }
        pub fn packed_comb<F: Quad> [Self::TREE_ELEMENTS, Self::TREE_ELEMENTS] {
            cpu.enter(inlined!(|| points.store(&packed_comb::<C, F, Jacobian<F, C>>(cpu, points))));
        }
        #[cfg(feature = "alloc")]
        pub fn affine_comb<F> [40, 48] {
            affine_comb::<C, F>(cpu, points);
        }
        /// For one key. The order is prime, so z is not zero.
        pub fn divide<F> [40, 48] {
            let z_inverse = F::splat(cpu, &divide::<C::Prime>(&Uint::ONE, &points.z[0]));
            Self::scale(points, &z_inverse);
        }
    }

    #[cfg(feature = "alloc")]
    pub fn peer_rows<F: FieldElement<Prime = C::Prime>>(cpu: F::Cpu, key: &[u8]) -> Option<Rows> {
        let (x, y) = Self::point(key);
        Some(rows::<C, F, Jacobian<F, C>>(cpu, &[x, y, Uint::ONE, Uint::ZERO]))
    }

    #[cfg(feature = "alloc")]
    pub fn peer_table<F: FieldElement<Prime = C::Prime>>(cpu: F::Cpu, rows: &Rows) -> PeerTable {
        peer_table::<C, F, Jacobian<F, C>>(cpu, rows)
    }

    pub fn root<F: FieldElement<Prime = C::Prime>>(cpu: F::Cpu, squares: &mut [Option<Uint>]) {
        let root = |square| public_sqrt(&F::splat(cpu, &square)).map(|root| root.to_uint());
        squares[0] = squares[0].and_then(root);
    }

    #[cfg(feature = "alloc")]
    pub fn roots<F: FieldElement<Prime = C::Prime>>(cpu: F::Cpu, squares: &mut [Option<Uint>]) {
        let lanes: [_; MAX_LANES] =
            core::array::from_fn(|i| squares.get(i).copied().flatten().unwrap_or_default());
        squares.copy_from_slice(&public_sqrts::<F>(cpu, &lanes)[..squares.len()]);
    }
}

/// The routines that both shapes share.
pub trait SharedInversion: Shape {
    routines! { Self::Prime, |cpu, points|
        /// For up to two points.
        fn affine_pair<F, I: Inversion> [40, 36] {
            let room = &mut [F::zero(cpu); 2][..points.count().div_ceil(F::LANES)];
            to_affine::<F, I>(cpu, points, room, Self::scale);
        }
        #[cfg(feature = "alloc")]
        fn affine_many<F, I: Inversion> [40, 48] {
            let zero = cpu.enter(inlined!(|| F::zero(cpu)));
            let mut room = Scratch::filled(points.count().div_ceil(F::LANES), &zero);
            to_affine::<F, I>(cpu, points, &mut room, Self::scale);
        }
    }
}

impl<S: Shape> SharedInversion for S {}
