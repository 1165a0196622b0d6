//! The committed tables are what num-bigint computes from the curves' parameters.

#[macro_use]
extern crate ladderdh;

use ladderdh::__internals::curve::{CombCurve, MontgomeryCurve, WeierstrassCurve};
use ladderdh::{X448, X25519};
use tables::{MontgomeryTables, weierstrass_comb};

const STALE: &str = "run `cargo xtask tables`";

fn check_montgomery<C: MontgomeryCurve>() {
    let computed = MontgomeryTables::of::<C>();
    assert_eq!(computed.edwards, C::EDWARDS, "{STALE}");
    assert_eq!(computed.mu_start, C::MU.start, "{STALE}");
    assert!(computed.mu == C::MU.entries, "the μ-table differs: {STALE}");
    assert!(*computed.comb == *C::TABLE, "the comb differs: {STALE}");
}

/// Returns the table's size in bytes.
fn check_weierstrass<C: WeierstrassCurve>() -> usize {
    assert!(*weierstrass_comb::<C>() == *C::TABLE, "the comb differs: {STALE}");
    size_of_val(C::TABLE)
}

#[test]
fn montgomery_tables_are_right() {
    each_curve!(C => { montgomery: check_montgomery::<C>(), weierstrass: () });
    assert_eq!([X25519::MU.entries.len(), X448::MU.entries.len()], [252 * 4, 446 * 7]);
    assert!(size_of_val(X25519::TABLE) <= 32_000);
}

#[test]
fn nist_tables_are_right_and_under_200_kb_together() {
    let sizes = each_curve!(C => { montgomery: 0, weierstrass: check_weierstrass::<C>() });
    let bytes: usize = sizes.iter().sum();
    assert!(bytes < 200_000, "{bytes} bytes");
}
