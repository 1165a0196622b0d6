//! Faults between bytes and the fields.

use super::Fault;

pub const FAULTS: &[Fault] = faults! {
    "scalar-across-words" in "src/ladder/point_batch.rs": ".shl(1).shl(63 - shift)" => ".shr(1).shl(2).shl(63 - shift)",
        "bytes, P-256, integers, scalar_bits";
    "signs-across-words" in "src/curve/comb.rs": "signs.bits(64 * i - idle, 64)" => "signs.bits(64 * i - idle, 64) & !1",
        "bytes, P-256, shape, comb_signs";
    "lookup-lane" in "src/arch/x86/avx2.rs": "(0, 2, 4, 6, 0, 2, 4, 6)" => "(0, 2, 4, 6, 0, 2, 4, 4)",
        "bytes, P-256, lookup, avx2";
    "unclamped-bit" in "src/shape/montgomery.rs": "u64::MAX << C::COFACTOR_BITS" => "u64::MAX << (C::COFACTOR_BITS - 1)",
        "bytes, X25519, shape, scalar";
    "coordinate-p" in "src/shape/weierstrass.rs": "x.is_below(&C::Prime::P)" => "!C::Prime::P.is_below(&x)",
        "bytes, P-256, shape, decode_public";
    "split-carry" in "src/uint.rs": "carries.wrapping_add(sum >> 32)" => "carries.wrapping_add(sum >> 32 & !((k == 7 && bits == 386) as u64))",
        "bytes, secp256k1, glv, split";
};
