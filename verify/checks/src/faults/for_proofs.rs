//! Faults that only the prover is asked to catch.

use super::Fault;

/// The loops run on no field of the library's.
pub const LOOPS_AND_ARM: &[Fault] = faults! {
    "window-equal-points" in "src/ladder/window.rs": "i == 0);" => "false);",
        "loops, P-384, window, 1-lane with Divsteps";
    "comb-equal-points" in "src/ladder/comb.rs": "block + strand == 0" => "false",
        "loops, P-256, comb, 1-lane";
    "packed-comb-equal-points" in "src/point/weierstrass.rs": "&twice, &sum" => "&sum, &sum",
        "loops, P-256, packed_comb";
    "affine-comb-equal-points" in "src/ladder/affine_comb.rs": "i == 0);" => "false);",
        "loops, P-256, affine_comb, 1-lane";
    "co-z-length" in "src/ladder/co_z.rs": "k.plus(k).is_below(&C::ORDER)" => "k.is_below(&C::ORDER)",
        "bytes, P-384, co_z, lengthen";
    "ladder-last-swap" in "src/ladder/montgomery_ladder.rs": "Sums::select(swapped, &second, &first)" => "first",
        "loops, X25519, ladder, 4-lane";
    "swapped-operands" in "src/ladder/montgomery_ladder.rs": "(one.loose(), u.add_or_sub(&one, ODD))" =>
        "(u.add_or_sub(&one, ODD), one.loose())",
        "loops, X25519, pair_ladder";
    "swapped-in-a-step" in "src/ladder/mu.rs": "moving.add_fixed(&mu, &second)" => "second.add_fixed(&mu, &moving)",
        "loops, X25519, mu_ladder, 1-lane";
    "wrong-beta" in "src/curve/secp256k1.rs": "7ae96a2b657c0710" => "7ae96a2b657c0711",
        "parameters, secp256k1, endomorphism";
    "reduce-256-arm" in "asm/arm/redc256.s": r"adcs    \w3" => r"adds    \w3",
        "machine, P-256, aarch64 arm64, mul";
    "reduce-384-arm" in "asm/arm/redc384.s": r"sbcs    \w5" => r"subs    \w5",
        "machine, P-384, aarch64 arm64, mul";
};

/// No test has to meet these: they show on few inputs, or on none that an operation gives today.
pub const BOUNDS_AND_RARE_CARRIES: &[Fault] = faults! {
    // A limb of a difference, with its 2p, can then be negative.
    "wide-limb-bound" in "src/field/widening/solinas.rs": "max: 257 <<" =>
        "max: if P::BITS == 255 { 514 } else { 257 } <<",
        "limbs, X25519, 32-bit, mul";
    // A sum then overflows the multiplier.
    "wide-montgomery-bound" in "src/field/widening/montgomery.rs": "max: (1 << WIDTH) + 2 }" => "max: 4 << WIDTH }",
        "limbs, P-256, 32-bit, mul";
    // In these three, a tight limb can then exceed the offset of a difference.
    "wide-solinas-vector-bound" in "src/field/hi_lo/solinas.rs": "max: 1 << 61 }" => "max: 5 << 59 }",
        "limbs, P-384, ifma, sub";
    "wide-p256-vector-bound" in "src/field/hi_lo/p256.rs": "max: 1 << 58 }" => "max: 1 << 60 }",
        "limbs, P-256, ifma, sub";
    "wide-secp256k1-vector-bound" in "src/field/hi_lo/secp256k1.rs": "Bound::bits(57)" => "Bound::bits(58)",
        "limbs, secp256k1, avx2, sub";
    // A lifted sum can then lack bit 62.
    "wide-25519-vector-bound" in "src/field/hi_lo/p25519.rs": "max: 1 << 58 }" => "max: 1 << 60 }",
        "limbs, X25519, avx2, sub_twice";
    // By one.
    "wide-saturated-bound" in "src/field/saturated/montgomery.rs": "const LOOSE_LIMIT: Uint = P::P;" =>
        "const LOOSE_LIMIT: Uint = P::P.plus(&Uint::small((P::BITS == 224) as u64));",
        "machine, P-224, x86_64 portable, tight";
    // Half of all differences borrow, and then 38 in 2^64 borrow again: one input in 2^60.
    "rare-borrow" in "src/field/saturated/integer.rs": "self.sub(&difference, &masked(borrow, &small(wrap))).0" =>
        "array!(i => difference[i].wrapping_sub(if i == 0 { borrow & wrap } else { 0 }))",
        "machine, X25519, x86_64 mulx, sub";
    // Lost where a few bits overflow a limb of 56.
    "rare-limb-carry" in "src/field/widening/carry.rs": "= self.limbs[k + 1] + excess;" =>
        "= (self.limbs[k + 1] + excess).low_bits(if P::BITS == 448 { Self::GRID.width(k + 1) } else { M::Limb::BITS - 1 });",
        "limbs, X448, portable, mul";
};

/// A row, a lookup, the inversion, and one in each file of formulas that `mend-sum` leaves out.
pub const FORMULAS: &[Fault] = faults! {
    // AArch64 no longer builds with this one.
    "row-with-no-proof" in "src/paths.rs": "ladder<Neon4PlusScalar>" => "ladder<Sve4>",
        "theorem, X25519, aarch64";
    "strand-lane" in "src/ladder/comb.rs": "signs.shr(2), UPPER" => "signs.shr(2), ODD",
        "loops, X25519, packed_comb";
    "unchecked-quotient" in "src/field/invert.rs": "error().to_uint().is_zero().reveal()" => "(error().to_uint(), true).1",
        "loops, X25519, inversion, check";
    "packed-step" in "src/point/montgomery.rs": "bb + bb - products" => "bb - products",
        "formulas, X25519, montgomery, packed_step";
    "edwards-lanes" in "src/point/edwards_lanes.rs": "[true, false, false, true]" => "[true, false, true, false]",
        "formulas, X25519, edwards, add across lanes";
    "co-z-step" in "src/point/co_z.rs": "lhjw.shuffle([J, L, J, H])" => "lhjw.shuffle([J, L, W, H])",
        "formulas, P-256, co_z, step";
};
