//! The compile-time checks refuse what they should. They are `const fn`s, so a test can call them.

use std::panic::catch_unwind;

use ladderdh::__internals::Uint;
use ladderdh::__internals::arch::{Plain, TableColumn};
use ladderdh::__internals::curve::{
    Comb, CombCurve, Endomorphism, WeierstrassCurve, assert_weierstrass,
};
use ladderdh::__internals::field::hi_lo::*;
use ladderdh::__internals::field::saturated::PseudoMersenne;
use ladderdh::__internals::field::widening::*;
use ladderdh::__internals::field::*;
use ladderdh::{P256, Secp256k1};

#[track_caller]
fn assert_refused(check: fn(), cause: &str) {
    let panic = catch_unwind(check).expect_err("it was accepted");
    let message = panic
        .downcast_ref::<String>()
        .map(String::as_str)
        .or(panic.downcast_ref::<&str>().copied());
    assert!(message.is_some_and(|message| message.contains(cause)), "{message:?}");
}

#[test]
fn unsuited_radixes_are_refused() {
    type Doubles = ByDoubles<Plain<4>>;
    type Integers = ByIntegers<Plain<4>>;
    let cases: [(fn(), &str); 6] = [
        (P25519HiLo::<Prime41417, Plain<4>>::assert_suits_prime, "2^255 − c"),
        (
            SolinasWidening::<Prime25519, Wrapped<Unsigned64, 21>, 5, 255>::assert_suits_prime,
            "no multiple of p",
        ),
        (Secp256k1HiLo::<Prime256, Integers, 5>::assert_suits_prime, "c does not fit"),
        (SolinasHiLo::<Prime25519, Integers, 5, 52>::assert_suits_prime, "does not fit 52 bits"),
        (P256HiLo::<Prime25519, Doubles, 5>::assert_suits_prime, "−1 modulo"),
        (
            || PseudoMersenne::<Prime521>::assert_cycle_closes(Uint::pow2(522), Uint::pow2(523)),
            "tight",
        ),
    ];
    cases.into_iter().for_each(|(check, cause)| assert_refused(check, cause));
}

/// P-256, but for A and the top word of the order.
#[derive(Clone, Copy)]
struct Altered<const A: i64, const TOP: u64>;

impl<const A: i64, const TOP: u64> CombCurve for Altered<A, TOP> {
    const COMB: Comb = P256::COMB;
    const TABLE: &[TableColumn] = &[];
}

impl<const A: i64, const TOP: u64> WeierstrassCurve for Altered<A, TOP> {
    type Prime = Prime256;

    const A: i64 = A;
    const B: Uint = P256::B;
    const BASE_X: Uint = P256::BASE_X;
    const BASE_Y: Uint = P256::BASE_Y;
    const ORDER: Uint = Uint([1, 0, 0, TOP, 0, 0, 0, 0, 0]);
}

#[test]
fn unsuited_curves_are_refused() {
    assert_weierstrass::<Altered<-3, { u64::MAX }>>();
    assert_refused(assert_weierstrass::<Altered<1, { u64::MAX }>>, "A = 0 or −3");
    assert_refused(assert_weierstrass::<Altered<0, { u64::MAX }>>, "not the order");
    const SOUND: Endomorphism = Secp256k1::ENDOMORPHISM;
    assert_refused(|| SOUND.assert_splits(&P256::ORDER), "not the order");
    assert_refused(
        || Endomorphism { windows: 25, ..SOUND }.assert_splits(&Secp256k1::ORDER),
        "does not fit",
    );
    // As brainpoolP256r1's order starts.
    assert_refused(assert_weierstrass::<Altered<-3, 0xa9fb_57db_a1ee_a9bc>>, "0.8");
    let order = || Uint::pow2(521).minus(&Uint::pow2(500));
    assert!(catch_unwind(|| Comb::new(5, 521).assert_sums_are_regular(&order())).is_err());
}
