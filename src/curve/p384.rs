use super::{Comb, CombCurve, WeierstrassCurve};
use crate::arch::TableColumn;
use crate::field::Prime384;
use crate::uint::Uint;

#[rustfmt::skip]
#[path = "tables/p384.rs"]
mod tables;

/// NIST P-384 (secp384r1), at about 192 bits of security.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct P384;

impl WeierstrassCurve for P384 {
    type Prime = Prime384;

    const A: i64 = -3;
    const B: Uint = Uint::hex(
        "b3312fa7e23ee7e4 988e056be3f82d19 181d9c6efe814112 \
         0314088f5013875a c656398d8a2ed19d 2a85c8edd3ec2aef",
    );
    const BASE_X: Uint = Uint::hex(
        "aa87ca22be8b0537 8eb1c71ef320ad74 6e1d3b628ba79b98 \
         59f741e082542a38 5502f25dbf55296c 3a545e3872760ab7",
    );
    const BASE_Y: Uint = Uint::hex(
        "3617de4a96262c6f 5d9e98bf9292dc29 f8f41dbd289a147c \
         e9da3113b5f0b8c0 0a60b1ce1d7e819d 7a431d7c90ea0e5f",
    );
    const ORDER: Uint = Uint::hex(
        "ffffffffffffffff ffffffffffffffff ffffffffffffffff \
         c7634d81f4372ddf 581a0db248b0a77a ecec196accc52973",
    );
}

impl CombCurve for P384 {
    const COMB: Comb = Comb::new(6, Self::ORDER.bit_length());
    const TABLE: &[TableColumn] = &tables::COMB;
}
