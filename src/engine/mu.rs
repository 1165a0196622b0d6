//! The μ-ladders, behind a pointer. So a program that never asks for them links neither their code
//! nor their tables.
#![cfg_attr(
    not(any(feature = "x25519", feature = "x448", feature = "x41417")),
    allow(unused, reason = "only the X curves have one")
)]

use core::hint::black_box;
use core::marker::PhantomData;

use super::depth;
use super::dispatch::{Job, dispatch};
use crate::arch::{Quad, StaticRef};
use crate::backend::Backend;
use crate::curve;
use crate::curve_id::CurveId;
use crate::field::FieldElement;
use crate::ladder::PointBatch;
use crate::shape::{Method, MontgomeryShape, Shape};

type Entry = fn(CurveId, Backend, bool, PointBatch) -> Option<usize>;

static ENTRY: StaticRef<Entry> = StaticRef::none();

/// Must come before any engine holds `FixedBase::MuLadder`.
pub fn link() {
    // Hidden, or the compiler sees that the pointer has only one value, and calls that directly.
    ENTRY.set(black_box(&(on_any_curve as Entry)));
}

/// As `dispatch`. The result is a bound on the stack that the ladder used.
pub fn run(curve: CurveId, backend: Backend, is_batch: bool, keys: PointBatch) -> Option<usize> {
    ENTRY.get()?(curve, backend, is_batch, keys)
}

fn on_any_curve(id: CurveId, backend: Backend, is_batch: bool, keys: PointBatch) -> Option<usize> {
    macro_rules! by_curve {
        (@montgomery $curve:ident) => {{
            let job = MuLadder::<MontgomeryShape<curve::$curve>> { keys, shape: PhantomData };
            if is_batch { dispatch::<_, _, true>(backend, job) } else { dispatch::<_, _, false>(backend, job) }
        }};
        (@weierstrass $curve:ident) => { None };
        ($($module:ident $feature:literal $curve:ident $name:literal $shape:ident $len:literal;)*) => {
            match id {
                $(#[cfg(feature = $feature)] CurveId::$curve => by_curve!(@$shape $curve),)*
                #[allow(unreachable_patterns, reason = "for the curves that are switched off")]
                _ => None,
            }
        };
    }
    with_curves!(by_curve)
}

struct MuLadder<'a, S> {
    keys: PointBatch<'a>,
    shape: PhantomData<S>,
}

impl<S: Shape> Job<S::Prime> for MuLadder<'_, S> {
    type Output = usize;

    fn per_lane<F: FieldElement<Prime = S::Prime>>(mut self, cpu: F::Cpu) -> usize {
        S::by_mu_table::<F>(cpu, &mut self.keys);
        depth::per_lane::<S, F>(Method::Mu)
    }

    fn packed<F>(self, _: F::Cpu) -> usize
    where
        F: FieldElement<Prime = S::Prime, Word: Quad>,
    {
        unreachable!("no route packs the μ-ladder")
    }
}
