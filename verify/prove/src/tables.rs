//! Every entry of every table is what affine formulas give on big integers.

use ladderdh::__internals::curve::{CombCurve, MontgomeryCurve};
use ladderdh::{Curve, CurveId};
use tables::{MontgomeryTables, weierstrass_comb};

use crate::report::{Report, Verdict};

pub fn prove(report: &mut Report) {
    each_curve!(C => {
        montgomery: montgomery::<C>(report, C::ID),
        weierstrass: report.claim(C::ID, "constants", "comb", || {
            same(C::TABLE, &weierstrass_comb::<C>())
        }),
    });
}

fn montgomery<C: MontgomeryCurve>(report: &mut Report, id: CurveId) {
    let computed = std::cell::LazyCell::new(MontgomeryTables::of::<C>);
    report.claim(id, "constants", "comb", || same(C::TABLE, &computed.comb));
    report.claim(id, "constants", "μ-table", || same(C::MU.entries, &computed.mu));
    report.claim(id, "constants", "μ-start", || same(&C::MU.start, &computed.mu_start));
    report.claim(id, "constants", "Edwards form", || same(&[C::EDWARDS], &[computed.edwards]));
}

fn same<T: PartialEq>(found: &[T], computed: &[T]) -> Verdict {
    match (0..found.len().max(computed.len())).find(|&i| found.get(i) != computed.get(i)) {
        Some(i) => Err(format!("item {i} is wrong: run `cargo xtask tables`").into()),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::same;

    #[test]
    fn a_wrong_or_missing_word_is_refuted() {
        assert!(same(&[1, 2], &[1, 2]).is_ok());
        for wrong in [&[1, 3][..], &[1], &[1, 2, 3]] {
            assert!(same(wrong, &[1, 2]).is_err());
        }
    }
}
