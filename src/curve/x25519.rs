use super::{Comb, CombCurve, Doubling, EdwardsForm, MontgomeryCurve, MuTable};
use crate::arch::TableColumn;
use crate::field::Prime25519;
use crate::uint::Uint;

#[rustfmt::skip]
#[path = "tables/x25519.rs"]
mod tables;

/// X25519 of RFC 7748: Diffie-Hellman on Curve25519, at about 128 bits of security.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct X25519;

impl MontgomeryCurve for X25519 {
    type Prime = Prime25519;

    const DOUBLING: Doubling = Doubling::A24(121665);
    const BASE: Uint = Uint::small(9);
    const ORDER: Uint = Uint::hex("1000000000000000 0000000000000000 14def9dea2f79cd6 5812631a5cf5d3ed");
    const SCALAR_BITS: usize = 255;
    const COFACTOR_BITS: usize = 3;

    const EDWARDS: EdwardsForm = EdwardsForm { twice_d: tables::TWICE_D, negates_u: tables::NEGATES_U };
    const MU: MuTable = MuTable { start: tables::MU_START, entries: &tables::MU };
}

impl CombCurve for X25519 {
    const COMB: Comb = Comb::new(5, Self::ORDER.bit_length() + 1);
    const TABLE: &[TableColumn] = &tables::COMB;
}
