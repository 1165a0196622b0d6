//! The committed tables are what num-bigint computes from the curves' parameters.

#[path = "../xtask/tables/src/compute.rs"]
mod compute;

use compute::{MontgomeryTables, weierstrass_comb};
use ladderdh::__internals::ladder::{MontgomeryCurve, WeierstrassCurve};
use ladderdh::{P192, P224, P256, P384, P521, X448, X25519, X41417};

const STALE: &str = "run `cargo xtask tables`";

fn check_montgomery<C: MontgomeryCurve>() {
    let computed = MontgomeryTables::of::<C>();
    assert_eq!(computed.edwards, C::EDWARDS, "{STALE}");
    assert_eq!(computed.mu_start, C::MU.start, "{STALE}");
    assert!(computed.mu == C::MU.entries, "the μ-table differs: {STALE}");
    assert!(computed.comb == C::COMB.entries, "the comb differs: {STALE}");
}

/// Returns the table's size in bytes.
fn check_weierstrass<C: WeierstrassCurve>() -> usize {
    assert!(weierstrass_comb::<C>() == C::COMB.entries, "the comb differs: {STALE}");
    size_of_val(C::COMB.entries)
}

#[test]
fn x25519() {
    check_montgomery::<X25519>();
    assert_eq!(X25519::MU.entries.len(), 252 * 4);
}

#[test]
fn x448() {
    check_montgomery::<X448>();
    assert_eq!(X448::MU.entries.len(), 446 * 7);
}

#[test]
fn x41417() {
    check_montgomery::<X41417>();
}

#[test]
fn nist_tables_are_right_and_under_400_kb_together() {
    let bytes = check_weierstrass::<P192>()
        + check_weierstrass::<P224>()
        + check_weierstrass::<P256>()
        + check_weierstrass::<P384>()
        + check_weierstrass::<P521>();
    assert!(bytes < 400_000, "{bytes} bytes");
}
