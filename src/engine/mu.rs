//! The μ-ladders' rows, behind a pointer. So a program that never asks for them links neither their
//! code nor their tables.

#![cfg_attr(
    not(any(feature = "x25519", feature = "x448", feature = "x41417")),
    allow(unused, reason = "only the X curves have one")
)]

use core::hint::black_box;

use super::choice::Engine;
use super::route::{Route, Table};
use super::table::{MuKey, MuKeys, OnPoints, table};
use crate::arch::StaticRef;
use crate::curve;
use crate::curve_id::CurveId;
use crate::shape::MontgomeryShape;

type Finder = fn(CurveId) -> Option<[Table<OnPoints>; 2]>;

static FINDER: StaticRef<Finder> = StaticRef::none();

/// Must come before any engine holds `FixedBase::MuLadder`.
pub fn link() {
    // Hidden, or the compiler sees that the pointer has only one value, and calls that directly.
    FINDER.set(black_box(&(tables as Finder)));
}

#[inline(never)]
pub fn route(curve: CurveId, engine: Engine, is_batch: bool) -> Route<OnPoints> {
    let [one, many] = FINDER.get().and_then(|find| find(curve)).expect("`link` has run");
    let many = if is_batch { many.taken_by(engine.choice) } else { &[] };
    Route { many, one: one.taken_by(engine.choice) }
}

/// For one key, and for a batch.
pub fn tables(id: CurveId) -> Option<[Table<OnPoints>; 2]> {
    macro_rules! by_curve {
        (@montgomery $curve:ident) => {{
            type S = MontgomeryShape<curve::$curve>;
            Some([table::<S, MuKey>(), table::<S, MuKeys>()])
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
