use super::{Comb, CombCurve, Endomorphism, WeierstrassCurve};
use crate::arch::TableColumn;
use crate::field::Prime256k1;
use crate::uint::Uint;

#[rustfmt::skip]
#[path = "tables/secp256k1.rs"]
mod tables;

/// secp256k1 of SEC 2, the curve of Bitcoin, Nostr and Ethereum, at about 128 bits of security.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Secp256k1;

impl WeierstrassCurve for Secp256k1 {
    type Prime = Prime256k1;

    const A: i64 = 0;
    const B: Uint = Uint::small(7);
    const BASE_X: Uint = Uint::hex("79be667ef9dcbbac 55a06295ce870b07 029bfcdb2dce28d9 59f2815b16f81798");
    const BASE_Y: Uint = Uint::hex("483ada7726a3c465 5da4fbfc0e1108a8 fd17b448a6855419 9c47d08ffb10d4b8");
    const ORDER: Uint = Uint::hex("ffffffffffffffff fffffffffffffffe baaedce6af48a03b bfd25e8cd0364141");
    const ENDOMORPHISM: Endomorphism = Endomorphism {
        beta: Uint::hex("7ae96a2b657c0710 6e64479eac3434e9 9cf0497512f58995 c1396c28719501ee"),
        a: Uint::hex("3086d221a7d46bcd e86c90e49284eb15"),
        b: Uint::hex("e4437ed6010e8828 6f547fa90abfe4c3"),
        windows: 26,
    };
    const ISOMORPHISM: Uint = Uint::hex("7e8c32a50d81affe f6014528bdbdfe77 6653b213d485953c 3801f2356ad9d755");
    const SHARES_POINT: bool = true;
}

impl CombCurve for Secp256k1 {
    const COMB: Comb = Comb::new(6, Self::ORDER.bit_length());
    const TABLE: &[TableColumn] = &tables::COMB;
}
