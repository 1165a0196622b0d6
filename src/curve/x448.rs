use super::{Comb, CombCurve, Doubling, EdwardsForm, MontgomeryCurve, MuTable};
use crate::arch::TableColumn;
use crate::field::Prime448;
use crate::uint::Uint;

#[rustfmt::skip]
#[path = "tables/x448.rs"]
mod tables;

/// X448 of RFC 7748: Diffie-Hellman on Curve448, at about 224 bits of security.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct X448;

impl MontgomeryCurve for X448 {
    type Prime = Prime448;

    const DOUBLING: Doubling = Doubling::A24(39081);
    const BASE: Uint = Uint::small(5);
    const ORDER: Uint = Uint::hex(
        "3fffffffffffffff ffffffffffffffff ffffffffffffffff ffffffff7cca23e9 \
         c44edb49aed63690 216cc2728dc58f55 2378c292ab5844f3",
    );
    const SCALAR_BITS: usize = 448;
    const COFACTOR_BITS: usize = 2;

    const EDWARDS: EdwardsForm = EdwardsForm { twice_d: tables::TWICE_D, negates_u: tables::NEGATES_U };
    const MU: MuTable = MuTable { start: tables::MU_START, entries: &tables::MU };
}

impl CombCurve for X448 {
    const COMB: Comb = Comb::new(5, Self::ORDER.bit_length() + 1);
    const TABLE: &[TableColumn] = &tables::COMB;
}
