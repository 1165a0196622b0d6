use super::{Comb, CombCurve, WeierstrassCurve};
use crate::arch::TableColumn;
use crate::field::Prime224;
use crate::uint::Uint;

#[rustfmt::skip]
#[path = "tables/p224.rs"]
mod tables;

/// NIST P-224 (secp224r1), at about 112 bits of security.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct P224;

impl WeierstrassCurve for P224 {
    type Prime = Prime224;

    const A: i64 = -3;
    const B: Uint = Uint::hex("00000000b4050a85 0c04b3abf5413256 5044b0b7d7bfd8ba 270b39432355ffb4");
    const BASE_X: Uint = Uint::hex("00000000b70e0cbd 6bb4bf7f321390b9 4a03c1d356c21122 343280d6115c1d21");
    const BASE_Y: Uint = Uint::hex("00000000bd376388 b5f723fb4c22dfe6 cd4375a05a074764 44d5819985007e34");
    const ORDER: Uint = Uint::hex("00000000ffffffff ffffffffffffffff ffff16a2e0b8f03e 13dd29455c5c2a3d");
}

impl CombCurve for P224 {
    const COMB: Comb = Comb::new(6, Self::ORDER.bit_length());
    const TABLE: &[TableColumn] = &tables::COMB;
}
