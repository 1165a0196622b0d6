//! Faults that only the prover is asked to catch.

use super::Fault;

/// The small curves use no field of the library's.
pub const LADDERS_AND_ARM: &[Fault] = &[
    Fault {
        name: "window-equal-points",
        file: "src/ladder/window.rs",
        text: "i == 0);",
        replacement: "false);",
        caught_by: None,
        refutes: "ladders, P-384, its small curve, window",
    },
    Fault {
        name: "comb-equal-points",
        file: "src/ladder/comb.rs",
        text: "block + strand == 0",
        replacement: "false",
        caught_by: None,
        refutes: "ladders, P-384, its small curve, comb",
    },
    Fault {
        name: "packed-comb-equal-points",
        file: "src/point/weierstrass.rs",
        text: "&twice, &sum",
        replacement: "&sum, &sum",
        caught_by: None,
        refutes: "ladders, P-384, its small curve, packed_comb",
    },
    Fault {
        name: "affine-comb-equal-points",
        file: "src/ladder/affine_comb.rs",
        text: "i == 0);",
        replacement: "false);",
        caught_by: None,
        refutes: "ladders, P-384, its small curve, affine_comb",
    },
    Fault {
        name: "co-z-length",
        file: "src/ladder/co_z.rs",
        text: "k.plus(k).is_below(&C::ORDER)",
        replacement: "k.is_below(&C::ORDER)",
        caught_by: None,
        refutes: "ladders, P-384, its small curve, packed_co_z",
    },
    Fault {
        name: "ladder-last-swap",
        file: "src/ladder/montgomery_ladder.rs",
        text: "Sums::select(swapped, &second, &first)",
        replacement: "first",
        caught_by: None,
        refutes: "ladders, X25519, its small curve, ladder",
    },
    Fault {
        name: "reduce-256-arm",
        file: "asm/arm/redc256.s",
        text: r"adcs    \w3",
        replacement: r"adds    \w3",
        caught_by: None,
        refutes: "machine, P-256, aarch64 arm64, mul",
    },
    Fault {
        name: "reduce-384-arm",
        file: "asm/arm/redc384.s",
        text: r"sbcs    \w5",
        replacement: r"subs    \w5",
        caught_by: None,
        refutes: "machine, P-384, aarch64 arm64, mul",
    },
];

/// No test has to meet these: they show on few inputs, or on none that an operation gives today.
pub const BOUNDS_AND_RARE_CARRIES: &[Fault] = &[
    // A limb of a difference, with its 2p, can then be negative.
    Fault {
        name: "wide-limb-bound",
        file: "src/field/widening/solinas.rs",
        text: "max: 257 <<",
        replacement: "max: if P::BITS == 255 { 514 } else { 257 } <<",
        caught_by: None,
        refutes: "limbs, X25519, 32-bit, mul",
    },
    // A sum then overflows the multiplier.
    Fault {
        name: "wide-montgomery-bound",
        file: "src/field/widening/montgomery.rs",
        text: "max: (1 << WIDTH) + 2 }",
        replacement: "max: 4 << WIDTH }",
        caught_by: None,
        refutes: "limbs, P-256, 32-bit, mul",
    },
    // In these three, a tight limb can then exceed the offset of a difference.
    Fault {
        name: "wide-solinas-vector-bound",
        file: "src/field/hi_lo/solinas.rs",
        text: "max: 1 << 61 }",
        replacement: "max: 5 << 59 }",
        caught_by: None,
        refutes: "limbs, P-384, avx2, sub",
    },
    Fault {
        name: "wide-p256-vector-bound",
        file: "src/field/hi_lo/p256.rs",
        text: "max: 1 << 58 }",
        replacement: "max: 1 << 60 }",
        caught_by: None,
        refutes: "limbs, P-256, ifma, sub",
    },
    Fault {
        name: "wide-secp256k1-vector-bound",
        file: "src/field/hi_lo/secp256k1.rs",
        text: "Bound::bits(57)",
        replacement: "Bound::bits(58)",
        caught_by: None,
        refutes: "limbs, secp256k1, avx2, sub",
    },
    // A lifted sum can then lack bit 62.
    Fault {
        name: "wide-25519-vector-bound",
        file: "src/field/hi_lo/p25519.rs",
        text: "max: 1 << 58 }",
        replacement: "max: 1 << 60 }",
        caught_by: None,
        refutes: "limbs, X25519, avx2, sub_twice",
    },
    // By one.
    Fault {
        name: "wide-saturated-bound",
        file: "src/field/saturated/montgomery.rs",
        text: "const LOOSE_LIMIT: Uint = P::P;",
        replacement: "const LOOSE_LIMIT: Uint = P::P.plus(&Uint::small((P::BITS == 224) as u64));",
        caught_by: None,
        refutes: "machine, P-224, x86_64 portable, tight",
    },
    // Half of all differences borrow, and then 38 in 2^64 borrow again: one input in 2^60.
    Fault {
        name: "rare-borrow",
        file: "src/field/saturated/integer.rs",
        text: "self.sub(&difference, &masked(borrow, &small(wrap))).0",
        replacement: "array!(i => difference[i].wrapping_sub(if i == 0 { borrow & wrap } else { 0 }))",
        caught_by: None,
        refutes: "machine, X25519, x86_64 mulx, sub",
    },
    // Lost where a few bits overflow a limb of 56.
    Fault {
        name: "rare-limb-carry",
        file: "src/field/widening/carry.rs",
        text: "= self.limbs[k + 1] + excess;",
        replacement: "= (self.limbs[k + 1] + excess).low_bits(if R::Prime::BITS == 448 { R::GRID.width(k + 1) } else { M::Limb::BITS - 1 });",
        caught_by: None,
        refutes: "limbs, X448, portable, mul",
    },
];

/// One in each file that `mend-sum` leaves out.
pub const FORMULAS: &[Fault] = &[
    Fault {
        name: "packed-step",
        file: "src/point/montgomery.rs",
        text: "bb + bb - products",
        replacement: "bb - products",
        caught_by: None,
        refutes: "formulas, X25519, montgomery, packed_step",
    },
    Fault {
        name: "edwards-lanes",
        file: "src/point/edwards_lanes.rs",
        text: "[true, false, false, true]",
        replacement: "[true, false, true, false]",
        caught_by: None,
        refutes: "formulas, X25519, edwards, add across lanes",
    },
    Fault {
        name: "co-z-step",
        file: "src/point/co_z.rs",
        text: "lhjw.shuffle([J, L, J, H])",
        replacement: "lhjw.shuffle([J, L, W, H])",
        caught_by: None,
        refutes: "formulas, P-256, co_z, step",
    },
];
