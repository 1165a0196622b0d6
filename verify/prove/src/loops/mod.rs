//! The routine of each row of the tables of paths, on the real curves, for every scalar and every point.
//!
//! | File | Job |
//! |---|---|
//! | `recorder.rs`, `term.rs`, `session.rs`, `run.rs` | Run a routine, and keep each result as a term |
//! | `pattern.rs` | Finds the formula that made a term |
//! | `case.rs`, `scalar.rs` | Masks and lookups, logarithms, and the search for exceptional scalars |
//! | `product.rs`, `algebra.rs` | Compare products, and small polynomials |
//! | `jacobian.rs`, `packed.rs`, `edwards.rs`, `montgomery.rs` | Read each kind of point back to its base |
//! | `table.rs`, `quotients.rs` | Combs' tables; inversions and roots |
//! | `of_weierstrass.rs`, `of_montgomery.rs` | What each kind of routine must do |

mod algebra;
mod case;
mod edwards;
mod jacobian;
mod montgomery;
mod of_montgomery;
mod of_weierstrass;
mod packed;
mod pattern;
mod product;
mod quotients;
pub mod recorder;
mod run;
mod scalar;
mod session;
mod table;
mod term;

use std::cell::LazyCell;
use std::collections::HashSet;
use std::mem::discriminant;

use ladderdh::__internals::PrimeOf;
use ladderdh::__internals::field::Fields;
use ladderdh::{Curve as _, CurveId};

use crate::paths::{self, Row};
use crate::report::Report;
use of_montgomery::Montgomery;
use of_weierstrass::Weierstrass;
use recorder::Recorded;

trait Curve {
    /// Panics unless the `row`'s routine is right for `count` keys.
    fn check(&self, row: &Row, count: usize);
}

pub fn prove(report: &mut Report) {
    let makers: [fn() -> Box<dyn Curve>; _] = each_curve!(C => {
        montgomery: || Box::new(Montgomery::of::<Recorded<C>>()) as _,
        weierstrass: || Box::new(Weierstrass::of::<Recorded<C>>()) as _,
    });
    let on_fields =
        each_curve!(C => (C::ID, on_field::<Recorded<PrimeOf<C>>> as fn(&mut Report, CurveId)));
    let mut rows = paths::all();
    rows.sort_by_key(|row| (row.curve as u8, row.routine, row.variant()));
    let uses = rows
        .chunk_by(|a, b| (a.curve, a.routine, a.variant()) == (b.curve, b.routine, b.variant()));
    for ((id, on_field), make) in on_fields.into_iter().zip(makers) {
        let curve = LazyCell::new(make);
        on_field(report, id);
        for rows in uses.clone().filter(|rows| rows[0].curve == id) {
            report.claim(id, rows[0].routine, &rows[0].variant(), || {
                // A routine in the wrong operation's table must do what that operation asks.
                let mut done = HashSet::new();
                for row in rows {
                    let mut counts = counts(row);
                    counts.retain(|&count| done.insert((discriminant(&row.run), count)));
                    counts.into_iter().for_each(|count| curve.check(row, count));
                }
                Ok(())
            });
        }
    }
}

fn on_field<P: Fields>(report: &mut Report, id: CurveId) {
    session::start::<P>();
    report.claim(id, "inversion", "check", || {
        quotients::check_inversion::<P>();
        Ok(())
    });
    report.claim(id, "field", "is_zero", || {
        quotients::check_is_zero::<P, 1>();
        quotients::check_is_zero::<P, 4>();
        quotients::check_is_zero::<P, 8>();
        Ok(())
    });
}

/// Every count of keys that the row takes, up to three vectors of eight, and then its most. The affine comb is
/// slow to read, and runs on its fewest and on one more.
fn counts(row: &Row) -> Vec<usize> {
    match row.routine {
        "affine_comb" => vec![row.fewest, row.fewest + 1],
        _ => (row.fewest..=row.most.min(24)).chain([row.most]).collect(),
    }
}
