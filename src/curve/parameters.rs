//! What a curve's page has to give. `docs/architecture.md` lists what the values must satisfy.

use super::comb::{Comb, STRANDS};
use super::endomorphism::Endomorphism;
use crate::arch::TableColumn;
use crate::field::{Fields, Prime};
use crate::uint::Uint;

pub trait CombCurve: Copy {
    const COMB: Comb;
    /// That of the base point.
    const TABLE: &[TableColumn];
}

/// v² = u³ + A·u² + u. Its comb is for the base point times the cofactor, on the Edwards form.
pub trait MontgomeryCurve: CombCurve {
    type Prime: Fields;

    const DOUBLING: Doubling;
    /// (A − 2)/4 modulo p.
    const A24: Uint = match Self::DOUBLING {
        Doubling::A24(a24) => Uint::small(a24),
        Doubling::EdwardsD(_) => panic!("the curve has to give d/(1 − d)"),
    };
    /// The u of the base point, and that point's order.
    const BASE: Uint;
    const ORDER: Uint;
    /// A clamped scalar has exactly `SCALAR_BITS` bits, of which the lowest `COFACTOR_BITS` are zero.
    const SCALAR_BITS: usize;
    const COFACTOR_BITS: usize;

    const EDWARDS: EdwardsForm;
    const MU: MuTable;
}

/// y² = x³ + A·x + B, of prime order.
pub trait WeierstrassCurve: CombCurve {
    type Prime: Fields;

    const A: i64;
    const B: Uint;
    const BASE_X: Uint;
    const BASE_Y: Uint;
    const ORDER: Uint;
    /// For A = 0.
    const ENDOMORPHISM: Endomorphism = Endomorphism::NONE;
    /// For A = 0, a u with 3B·u⁶ = 1. Then (x, y) ↦ (u²x, u³y) maps the curve to y² = x³ + 1/3.
    const ISOMORPHISM: Uint = Uint::ONE;
    /// Whether a shared secret keeps the whole point.
    const SHARES_POINT: bool = false;
}

/// The one constant that a ladder needs, in a form that is a small integer.
#[derive(Clone, Copy, Debug)]
pub enum Doubling {
    /// a24 = (A − 2)/4.
    A24(u64),
    /// The d of the Edwards form x² + y² = 1 + d·x²y². Then a24 is the fraction d/(1 − d), and the
    /// doubled point is scaled by d − 1 to clear it.
    EdwardsD(u64),
}

/// The Edwards form of a Montgomery curve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EdwardsForm {
    pub twice_d: Uint,
    /// Whether u is (y + 1)/(y − 1), and not (1 + y)/(1 − y).
    pub negates_u: bool,
}

/// The table of the μ-ladder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MuTable {
    /// u(S) and u(P − S).
    pub start: [Uint; 2],
    /// (u + 1)/(u − 1) for the u of each 2^i·P, as words.
    pub entries: &'static [u64],
}

/// What the formulas and the ladders assume of a Montgomery curve.
pub const fn assert_montgomery<C: MontgomeryCurve>() {
    let (Doubling::A24(constant) | Doubling::EdwardsD(constant)) = C::DOUBLING;
    assert!(constant + 1 < 1 << 17, "the doubling's constant is not small");
    assert!(C::COFACTOR_BITS >= 2, "the μ-ladder needs a point of order four");
    assert!(C::SCALAR_BITS <= 8 * C::Prime::BYTES, "a scalar does not fit a key");
    // The comb takes the scalar without its cofactor, perhaps plus the order.
    let largest = Uint::pow2(C::SCALAR_BITS - C::COFACTOR_BITS).plus(&C::ORDER);
    assert!(largest.bit_length() <= STRANDS * C::COMB.rows, "the comb is too short");
}

/// What they assume of a Weierstrass curve.
pub const fn assert_weierstrass<C: WeierstrassCurve>() {
    let order = C::ORDER;
    assert!(order.bit_length() == C::Prime::BITS, "a secret must have the length of the prime");
    C::COMB.assert_sums_are_regular(&order);
    if C::A == 0 {
        return C::ENDOMORPHISM.assert_splits(&order);
    }
    assert!(C::A == -3, "the doublings are for A = 0 or −3");
    // For `ladder::co_z::lengthen`.
    let five_times = order.shl(2).plus(&order);
    assert!(
        Uint::pow2(order.bit_length() + 2).is_less(&five_times),
        "the order must exceed 0.8·2^bits"
    );
}
