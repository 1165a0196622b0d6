use super::{Comb, CombCurve, WeierstrassCurve};
use crate::arch::TableColumn;
use crate::field::Prime192;
use crate::uint::Uint;

#[rustfmt::skip]
#[path = "tables/p192.rs"]
mod tables;

/// NIST P-192 (secp192r1). At 96 bits of security it is for old systems only.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct P192;

impl WeierstrassCurve for P192 {
    type Prime = Prime192;

    const A: i64 = -3;
    const B: Uint = Uint::hex("64210519e59c80e7 0fa7e9ab72243049 feb8deecc146b9b1");
    const BASE_X: Uint = Uint::hex("188da80eb03090f6 7cbf20eb43a18800 f4ff0afd82ff1012");
    const BASE_Y: Uint = Uint::hex("07192b95ffc8da78 631011ed6b24cdd5 73f977a11e794811");
    const ORDER: Uint = Uint::hex("ffffffffffffffff ffffffff99def836 146bc9b1b4d22831");
}

impl CombCurve for P192 {
    const COMB: Comb = Comb::new(6, Self::ORDER.bit_length());
    const TABLE: &[TableColumn] = &tables::COMB;
}
