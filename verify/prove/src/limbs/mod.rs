//! The unsaturated representations, run on a symbolic word.
//!
//! | File | Job |
//! |---|---|
//! | `form.rs`, `range.rs`, `integer.rs` | Integers that stand for every input |
//! | `rules.rs`, `doubles.rs` | What each instruction does to them |
//! | `session.rs`, `word.rs` | The words that the library is given |
//! | `field.rs`, `portable.rs` | The calls into the library |
//! | `contract.rs`, `operands.rs` | What each operation takes, and must give |
//! | `proof.rs`, `store.rs` | The checks of what it gave |

mod contract;
mod doubles;
mod field;
mod form;
mod integer;
mod operands;
mod portable;
mod proof;
mod range;
mod rules;
mod session;
mod store;
#[cfg(test)]
mod tests;
mod word;

use std::collections::{BTreeMap, BTreeSet};

use ladderdh::__internals::PrimeOf;
use ladderdh::__internals::field::{ByRows25519, Fields, FmaField, IfmaField};
use ladderdh::{Curve, CurveId};

use crate::report::{Failure, Report, rely_on};
use field::{Field, Unsaturated};
use portable::Portable;
use word::{Symbolic, Symbolic32};

/// The unsaturated fields that `choice.rs` gives the curve, by back end.
macro_rules! fields {
    ($curve:ty) => {{
        type P = PrimeOf<$curve>;
        [
            ("portable", <<P as Fields>::Portable as Portable>::field()),
            ("32-bit", Some(<<P as Fields>::Narrow<Symbolic> as Unsaturated>::field())),
            ("neon", Some(<<P as Fields>::Narrow<Symbolic32> as Unsaturated>::field())),
            (
                "neon by rows",
                (<$curve>::ID == CurveId::X25519)
                    .then(<ByRows25519<Symbolic32> as Unsaturated>::field),
            ),
            ("avx2", Some(<FmaField<P, Symbolic<16>> as Unsaturated>::field())),
            ("avx512", Some(<FmaField<P, Symbolic<32>> as Unsaturated>::field())),
            ("ifma", Some(<IfmaField<P, Symbolic<32>> as Unsaturated>::field())),
        ]
    }};
}

const TRAITS: &str = include_str!("../../../../src/field/element.rs");

/// Whether `Portable` is unsaturated on a 64-bit target.
pub fn has_portable(id: CurveId) -> bool {
    each_curve!(C => C::ID == id && <<PrimeOf<C> as Fields>::Portable as Portable>::field().is_some()).contains(&true)
}

/// What is claimed of each field.
pub fn operations() -> Vec<&'static str> {
    contract::claims().into_iter().map(|(name, _)| name).chain(["store"]).collect()
}

pub fn prove(report: &mut Report) {
    let mut lemmas = BTreeMap::new();
    for (curve, fields) in each_curve!(C => (C::ID, fields!(C))) {
        for (backend, field) in fields {
            let Some(field): Option<Field> = field else { continue };
            let mut binades = BTreeSet::new();
            let mut claim = |name, proof: &dyn Fn() -> Result<(), String>| {
                report.claim(curve, backend, name, || {
                    proof()?;
                    let mut own =
                        session::with(|session| std::mem::take(&mut session.rules.binades));
                    if !own.is_empty() {
                        rely_on(&format!("limbs, {backend}, rounding"));
                    }
                    binades.append(&mut own);
                    Ok(())
                });
            };
            for (name, operations) in contract::claims() {
                claim(name, &|| field.prove(&operations));
            }
            claim("store", &|| field.prove_store());

            if !binades.is_empty() {
                report.claim(curve, backend, "rounding", || {
                    binades.into_iter().try_for_each(|exponent| {
                        let prove = || doubles::prove_rounding(doubles::LEMMA, exponent);
                        lemmas.entry(exponent).or_insert_with(prove).clone()
                    })
                });
            }
        }
        for name in contract::unknown_methods(TRAITS) {
            let why = "the prover has no contract for it";
            report.claim(curve, "every back end", name, || Err(Failure::NotProved(why.into())));
        }
    }
}
