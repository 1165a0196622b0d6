use super::{Comb, CombCurve, WeierstrassCurve};
use crate::arch::TableColumn;
use crate::field::Prime521;
use crate::uint::Uint;

#[rustfmt::skip]
#[path = "tables/p521.rs"]
mod tables;

/// NIST P-521 (secp521r1), at about 256 bits of security.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct P521;

impl WeierstrassCurve for P521 {
    type Prime = Prime521;

    const A: i64 = -3;
    const B: Uint = Uint::hex(
        "0000000000000051 953eb9618e1c9a1f 929a21a0b68540ee a2da725b99b315f3 b8b489918ef109e1 \
         56193951ec7e937b 1652c0bd3bb1bf07 3573df883d2c34f1 ef451fd46b503f00",
    );
    const BASE_X: Uint = Uint::hex(
        "00000000000000c6 858e06b70404e9cd 9e3ecb662395b442 9c648139053fb521 f828af606b4d3dba \
         a14b5e77efe75928 fe1dc127a2ffa8de 3348b3c1856a429b f97e7e31c2e5bd66",
    );
    const BASE_Y: Uint = Uint::hex(
        "0000000000000118 39296a789a3bc004 5c8a5fb42c7d1bd9 98f54449579b4468 17afbd17273e662c \
         97ee72995ef42640 c550b9013fad0761 353c7086a272c240 88be94769fd16650",
    );
    const ORDER: Uint = Uint::hex(
        "00000000000001ff ffffffffffffffff ffffffffffffffff ffffffffffffffff fffffffffffffffa \
         51868783bf2f966b 7fcc0148f709a5d0 3bb5c9b8899c47ae bb6fb71e91386409",
    );
}

impl CombCurve for P521 {
    const COMB: Comb = Comb::new(5, Self::ORDER.bit_length());
    const TABLE: &[TableColumn] = &tables::COMB;
}
