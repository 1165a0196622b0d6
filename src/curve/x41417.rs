use super::{Comb, CombCurve, Doubling, EdwardsForm, MontgomeryCurve, MuTable};
use crate::arch::TableColumn;
use crate::field::Prime41417;
use crate::uint::Uint;

#[rustfmt::skip]
#[path = "tables/x41417.rs"]
mod tables;

/// Diffie-Hellman on Curve41417 (Bernstein, Chuengsatiansup and Lange), at over 200 bits of security.
///
/// No standard defines it. Keys follow RFC 7748 with 52 bytes: a public key is the little-endian
/// u = (1 + y)/(1 − y) of a point on x² + y² = 1 + 3617·x²y², and its top two bits are ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct X41417;

impl MontgomeryCurve for X41417 {
    type Prime = Prime41417;

    const DOUBLING: Doubling = Doubling::EdwardsD(3617);
    const A24: Uint = Uint::hex(
        "0000000026365f26 8365f268365f2683 65f268365f268365 f268365f268365f2 \
         68365f268365f268 365f268365f26836 5f268365f2683654",
    );
    /// −35/33, for y = 34.
    const BASE: Uint = Uint::hex(
        "000000003c1f07c1 f07c1f07c1f07c1f 07c1f07c1f07c1f0 7c1f07c1f07c1f07 \
         c1f07c1f07c1f07c 1f07c1f07c1f07c1 f07c1f07c1f07c0e",
    );
    const ORDER: Uint = Uint::hex(
        "0000000007ffffff ffffffffffffffff ffffffffffffffff ffffffffffffeb3c \
         c92414cf706022b3 6f1c0338ad63cf18 1b0e71a5e106af79",
    );
    const SCALAR_BITS: usize = 414;
    const COFACTOR_BITS: usize = 3;

    const EDWARDS: EdwardsForm = EdwardsForm { twice_d: tables::TWICE_D, negates_u: tables::NEGATES_U };
    const MU: MuTable = MuTable { start: tables::MU_START, entries: &tables::MU };
}

impl CombCurve for X41417 {
    const COMB: Comb = Comb::new(5, Self::ORDER.bit_length() + 1);
    const TABLE: &[TableColumn] = &tables::COMB;
}
