use super::{Comb, CombCurve, WeierstrassCurve};
use crate::arch::TableColumn;
use crate::field::Prime256;
use crate::uint::Uint;

#[rustfmt::skip]
#[path = "tables/p256.rs"]
mod tables;

/// NIST P-256 (secp256r1, prime256v1), at about 128 bits of security.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct P256;

impl WeierstrassCurve for P256 {
    type Prime = Prime256;

    const A: i64 = -3;
    const B: Uint = Uint::hex("5ac635d8aa3a93e7 b3ebbd55769886bc 651d06b0cc53b0f6 3bce3c3e27d2604b");
    const BASE_X: Uint = Uint::hex("6b17d1f2e12c4247 f8bce6e563a440f2 77037d812deb33a0 f4a13945d898c296");
    const BASE_Y: Uint = Uint::hex("4fe342e2fe1a7f9b 8ee7eb4a7c0f9e16 2bce33576b315ece cbb6406837bf51f5");
    const ORDER: Uint = Uint::hex("ffffffff00000000 ffffffffffffffff bce6faada7179e84 f3b9cac2fc632551");
}

impl CombCurve for P256 {
    const COMB: Comb = Comb::new(6, Self::ORDER.bit_length());
    const TABLE: &[TableColumn] = &tables::COMB;
}
