//! The point formulas, run on rational functions modulo each curve's prime.

mod co_z;
mod edwards;
pub mod field;
mod law;
mod montgomery;
mod projective;
mod summand;
#[cfg(test)]
mod tamper;
#[cfg(test)]
mod tests;
pub mod value;
mod weierstrass;

use ladderdh::__internals::curve::WeierstrassCurve;
use ladderdh::__internals::field::Prime;
use ladderdh::__internals::{PrimeOf, Uint};
use ladderdh::Curve;

use crate::report::{Report, Verdict};

/// A formula's name, and its proof.
type Formula = (&'static str, fn() -> law::Checked);

pub fn prove(report: &mut Report) {
    let modules = each_curve!(C => {
        montgomery: [("montgomery", montgomery::formulas::<C>()), ("edwards", edwards::formulas::<C>())],
        weierstrass: [
            ("weierstrass", weierstrass::formulas::<C>()),
            if const { C::A == 0 } {
                ("projective_lanes", projective::formulas::<C>())
            } else {
                ("co_z", co_z::formulas::<C>())
            },
        ],
    });
    for ((id, p), modules) in each_curve!(C => (C::ID, PrimeOf::<C>::P)).into_iter().zip(modules) {
        for (module, formulas) in modules {
            for (name, proof) in formulas {
                report.claim(id, module, name, || modulo(&p, proof));
            }
        }
    }
}

fn modulo(p: &Uint, proof: fn() -> law::Checked) -> Verdict {
    value::start_modulo(field::big(p));
    Ok(proof()?)
}
