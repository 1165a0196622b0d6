//! The faults. Where there is a choice, each drops a carry that random inputs hardly ever cause.

use super::{Fault, for_bytes, for_proofs};

/// Each row is planted in one build, so none of its faults may reach the test or the claim of
/// another: they differ in the prime, the token, the representation or the operation. A fault's name
/// alone plants it alone.
pub const BUILDS: [[&[Fault]; 2]; 4] = [
    [REDUCTIONS, for_proofs::LADDERS_AND_ARM],
    [SQUARES_AND_CURVES, for_proofs::BOUNDS_AND_RARE_CARRIES],
    [ROWS_AND_CONVERSIONS, for_proofs::FORMULAS],
    [IFMA_ALONE, for_bytes::FAULTS],
];

/// Only rows of `Ifma` take this step, so on any other CPU it is their twins that must fail.
const IFMA_ALONE: &[Fault] = &[Fault {
    name: "ifma-step",
    file: "src/point/co_z.rs",
    text: "first.shuffle([H, L, A, H])",
    replacement: "first.shuffle([L, H, A, H])",
    caught_by: Some(("api", "p256::every_row_runs")),
    refutes: "formulas, P-256, co_z, step_low_latency",
}];

/// One kernel for each prime. The `kernels` tests use no unsaturated radix.
const REDUCTIONS: &[Fault] = &[
    Fault {
        name: "fold-25519",
        file: "asm/inline/fold25519.s",
        text: "adc $0, {t3}",
        replacement: "",
        caught_by: Some(("kernels", "x25519::products")),
        refutes: "machine, X25519, x86_64 adx, mul",
    },
    Fault {
        name: "reduce-192",
        file: "asm/inline/redc192.s",
        text: r"sbb $0, \m",
        replacement: "",
        caught_by: Some(("kernels", "p192::products")),
        refutes: "machine, P-192, x86_64 adx, mul",
    },
    Fault {
        name: "reduce-224",
        file: "asm/inline/redc224.s",
        text: "adc $0, {t7}",
        replacement: "",
        caught_by: Some(("kernels", "p224::products")),
        refutes: "machine, P-224, x86_64 adx, mul",
    },
    Fault {
        name: "reduce-256",
        file: "asm/inline/redc256.s",
        text: r"adc {lo}, \w3",
        replacement: r"add {lo}, \w3",
        caught_by: Some(("kernels", "p256::products")),
        refutes: "machine, P-256, x86_64 adx, mul",
    },
    Fault {
        name: "reduce-384",
        file: "asm/linked/p384.inc",
        text: r"limb (\at+\j), sbb, $0, \T",
        replacement: "",
        caught_by: Some(("kernels", "p384::products")),
        refutes: "machine, P-384, x86_64 adx, mul",
    },
    Fault {
        name: "reduce-448",
        file: "asm/linked/p448.inc",
        text: r".if \j == 3",
        replacement: ".if \\j == 2\nclc\n.elseif \\j == 3",
        caught_by: Some(("kernels", "x448::products")),
        refutes: "machine, X448, x86_64 adx, mul",
    },
    Fault {
        name: "pseudo-mersenne",
        file: "asm/linked/pseudo_mersenne.inc",
        text: "adc $0, LO",
        replacement: "",
        caught_by: Some(("kernels", "p521::products")),
        refutes: "machine, P-521, x86_64 adx, mul",
    },
    Fault {
        name: "folded-radix",
        file: "src/field/widening/carry.rs",
        text: "self.limbs[k + 1] = self.limbs[k + 1] + excess;",
        replacement: "",
        caught_by: Some(("fields", "x448::for_32_bit_targets")),
        refutes: "limbs, X448, 32-bit, mul",
    },
    Fault {
        name: "montgomery-radix",
        file: "src/field/widening/montgomery.rs",
        text: "limbs[i + 1] = limbs[i + 1] + limbs[i].sar(WIDTH);",
        replacement: "",
        caught_by: Some(("fields", "p256::for_32_bit_targets")),
        refutes: "limbs, P-256, 32-bit",
    },
    Fault {
        name: "folded-vector",
        file: "src/field/hi_lo/solinas.rs",
        text: "if i == 0 { sum[i].low_bits(WIDTH) }",
        replacement: "if i <= 1 { sum[i].low_bits(WIDTH) }",
        caught_by: Some(("fields", "x25519::emulated_ifma")),
        refutes: "limbs, X25519, ifma",
    },
    Fault {
        name: "montgomery-vector",
        file: "src/field/hi_lo/p256.rs",
        text: "Ordering::Equal => carry_out(columns, k),",
        replacement: "Ordering::Equal => columns[k],",
        caught_by: Some(("fields", "p256::emulated_fma")),
        refutes: "limbs, P-256, avx2, mul",
    },
];

/// No square here is P-384's or P-521's. The `tables` tests use none of the library's arithmetic.
const SQUARES_AND_CURVES: &[Fault] = &[
    Fault {
        name: "square-3",
        file: "asm/inline/square3.s",
        text: "adc $0, {t4}",
        replacement: "",
        caught_by: Some(("kernels", "p192::products")),
        refutes: "machine, P-192, x86_64 adx, square",
    },
    Fault {
        name: "square-4",
        file: "asm/inline/square4.s",
        text: "adc $0, {t6}",
        replacement: "",
        caught_by: Some(("kernels", "x25519::products")),
        refutes: "machine, X25519, x86_64 adx, square",
    },
    Fault {
        name: "linked-square",
        file: "asm/linked/product.inc",
        text: r"mov B, SAVED(\k)",
        replacement: "mov B, SAVED(\\k)\n.if (\\n == 7) && (\\k == 6)\nclc\n.endif",
        caught_by: Some(("kernels", "x41417::products")),
        refutes: "machine, X41417, x86_64 adx, square",
    },
    Fault {
        name: "comb-entry",
        file: "src/curve/tables/p224.rs",
        text: "0x04e77c2c98c70f29",
        replacement: "0x04e77c2c98c70f28",
        caught_by: Some(("tables", "nist_tables_are_right_and_under_200_kb_together")),
        refutes: "tables, P-224, constants, comb",
    },
    Fault {
        name: "mu-entry",
        file: "src/curve/tables/x448.rs",
        text: "0xe924a6860daafa37",
        replacement: "0xe924a6860daafa36",
        caught_by: Some(("tables", "montgomery_tables_are_right")),
        refutes: "tables, X448, constants, μ-table",
    },
    Fault {
        name: "mend-sum",
        file: "src/point/weierstrass.rs",
        text: "Self::select(were_equal, &self.double(1), &sum)",
        replacement: "sum",
        caught_by: Some(("api", "p384::weierstrass_scalars")),
        refutes: "formulas, P-384, weierstrass, fix_doubling_case",
    },
];

/// The rows differ by token. P-256's portable field uses nothing else that is planted here, and
/// the sums of 2^255 − 19 use no row.
const ROWS_AND_CONVERSIONS: &[Fault] = &[
    Fault {
        name: "product-3-adx",
        file: "asm/inline/rows.s",
        text: r"adcx {lo}, \low",
        replacement: "clc\nadcx {lo}, \\low",
        caught_by: Some(("fields", "p192::Adx")),
        refutes: "machine, P-192, x86_64 adx, mul",
    },
    Fault {
        name: "product-4-mulx",
        file: "asm/inline/rows.s",
        text: r"adc $0, \low",
        replacement: "",
        caught_by: Some(("fields", "p256::Mulx")),
        refutes: "machine, P-256, x86_64 mulx, mul",
    },
    Fault {
        name: "linked-product-adx",
        file: "asm/linked/product.inc",
        text: "limb (\\at+\\count), adc, $0, \\T\n#else",
        replacement: "#else",
        caught_by: Some(("fields", "p384::Adx")),
        refutes: "machine, P-384, x86_64 adx, mul",
    },
    Fault {
        name: "linked-product-mulx",
        file: "asm/linked/product.inc",
        text: r".if (\j + 2) == \count",
        replacement: ".if 0",
        caught_by: Some(("fields", "p384::Mulx")),
        refutes: "machine, P-384, x86_64 mulx, mul",
    },
    Fault {
        name: "saturated-store",
        file: "src/field/saturated/reduction.rs",
        text: "cpu.sub_mod(a, &Self::P, &Self::P)",
        replacement: "*a",
        caught_by: Some(("kernels", "x25519::sums")),
        refutes: "machine, X25519, x86_64 mulx, store",
    },
    Fault {
        name: "unsaturated-store",
        file: "src/field/limbs/element.rs",
        text: "in 0..R::EXPORT_SLACK + 1",
        replacement: "in 0..R::EXPORT_SLACK",
        caught_by: Some(("fields", "x25519::Portable")),
        refutes: "limbs, X25519, portable, store",
    },
    Fault {
        name: "upper-lift",
        file: "src/field/hi_lo/fold.rs",
        text: "if term.negative { worth } else { -worth }",
        replacement: "if term.negative { worth } else { -worth / 2 }",
        caught_by: Some(("fields", "x448::emulated_fma")),
        refutes: "limbs, X448, avx2, mul",
    },
    Fault {
        name: "divstep-round",
        file: "src/field/divstep.rs",
        text: "in 0..Self::ROUNDS",
        replacement: "in 1..Self::ROUNDS",
        caught_by: Some(("fields", "p256::inverses")),
        refutes: "divsteps, P-256, invert",
    },
];
