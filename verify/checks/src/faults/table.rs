//! The faults. Where there is a choice, each drops a carry that random inputs hardly ever cause.

use super::{Fault, for_bytes, for_proofs};

/// Each row is planted in one build, so none of its faults may reach the test or the claim of
/// another: they differ in the prime, the token, the representation or the operation. A fault's name
/// alone plants it alone.
pub const BUILDS: [[&[Fault]; 2]; 4] = [
    [REDUCTIONS, for_proofs::LOOPS_AND_ARM],
    [SQUARES_AND_CURVES, for_proofs::BOUNDS_AND_RARE_CARRIES],
    [ROWS_AND_CONVERSIONS, for_proofs::FORMULAS],
    [IFMA_AND_INVERSION, for_bytes::FAULTS],
];

const IFMA_AND_INVERSION: &[Fault] = faults! {
    "divstep-carry" in "src/field/divstep.rs": "sums[row] = sum >> LIMB_BITS;" =>
        "sums[row] = sum >> LIMB_BITS & !((i == 1 && multiples[row] != 0) as Wide);",
        "loops, X25519, divide", fails "fields" "x25519::inverses", passes "x25519::quotients";
    // Only rows of `Ifma` take this step, so on any other CPU it is their twins that must fail.
    "ifma-step" in "src/point/co_z.rs": "first.shuffle([H, L, A, H])" => "first.shuffle([L, H, A, H])",
        "formulas, P-256, co_z, step_low_latency", fails "api" "p256::every_row_runs";
};

/// One kernel for each prime. The `kernels` tests use no unsaturated radix.
const REDUCTIONS: &[Fault] = faults! {
    "fold-25519" in "asm/inline/fold25519.s": "adc $0, {t3}" => "",
        "machine, X25519, x86_64 adx, mul", fails "kernels" "x25519::products";
    "reduce-192" in "asm/inline/redc192.s": r"sbb $0, \m" => "",
        "machine, P-192, x86_64 adx, mul", fails "kernels" "p192::products";
    "reduce-224" in "asm/inline/redc224.s": "adc $0, {t7}" => "",
        "machine, P-224, x86_64 adx, mul", fails "kernels" "p224::products";
    "reduce-256" in "asm/inline/redc256.s": r"adc {lo}, \w3" => r"add {lo}, \w3",
        "machine, P-256, x86_64 adx, mul", fails "kernels" "p256::products";
    "reduce-384" in "asm/linked/p384.inc": r"limb (\at+\j), sbb, $0, \T" => "",
        "machine, P-384, x86_64 adx, mul", fails "kernels" "p384::products";
    "reduce-448" in "asm/linked/p448.inc": r".if \j == 3" => ".if \\j == 2\nclc\n.elseif \\j == 3",
        "machine, X448, x86_64 adx, mul", fails "kernels" "x448::products";
    "pseudo-mersenne" in "asm/linked/pseudo_mersenne.inc": "adc $0, LO" => "",
        "machine, P-521, x86_64 adx, mul", fails "kernels" "p521::products";
    "folded-radix" in "src/field/widening/carry.rs": "self.limbs[k + 1] = self.limbs[k + 1] + excess;" => "",
        "limbs, X448, 32-bit, mul", fails "fields" "x448::for_32_bit_targets";
    "montgomery-radix" in "src/field/widening/montgomery.rs": "limbs[i + 1] = limbs[i + 1] + limbs[i].sar(WIDTH);" =>
        "",
        "limbs, P-256, 32-bit", fails "fields" "p256::for_32_bit_targets";
    "folded-vector" in "src/field/hi_lo/solinas.rs": "if i == 0 { sum[i].low_bits(WIDTH) }" =>
        "if i <= 1 { sum[i].low_bits(WIDTH) }",
        "limbs, X25519, ifma", fails "fields" "x25519::emulated_ifma";
    "montgomery-vector" in "src/field/hi_lo/p256.rs": "Ordering::Equal => carry_out(columns, k)," =>
        "Ordering::Equal => columns[k],",
        "limbs, P-256, avx2, mul", fails "fields" "p256::emulated_fma";
};

/// No square here is P-384's or P-521's. The `tables` tests use none of the library's arithmetic.
const SQUARES_AND_CURVES: &[Fault] = faults! {
    "square-3" in "asm/inline/square3.s": "adc $0, {t4}" => "",
        "machine, P-192, x86_64 adx, square", fails "kernels" "p192::products";
    "square-4" in "asm/inline/square4.s": "adc $0, {t6}" => "",
        "machine, X25519, x86_64 adx, square", fails "kernels" "x25519::products";
    "linked-square" in "asm/linked/product.inc": r"mov B, SAVED(\k)" =>
        "mov B, SAVED(\\k)\n.if (\\n == 7) && (\\k == 6)\nclc\n.endif",
        "machine, X41417, x86_64 adx, square", fails "kernels" "x41417::products";
    "comb-entry" in "src/curve/tables/p224.rs": "0x04e77c2c98c70f29" => "0x04e77c2c98c70f28",
        "tables, P-224, constants, comb", fails "tables" "nist_tables_are_right_and_under_200_kb_together";
    "mu-entry" in "src/curve/tables/x448.rs": "0xe924a6860daafa37" => "0xe924a6860daafa36",
        "tables, X448, constants, μ-table", fails "tables" "montgomery_tables_are_right";
    "mend-sum" in "src/point/weierstrass.rs": "Self::select(were_equal, &self.double(1), &sum)" => "sum",
        "formulas, P-384, weierstrass, fix_doubling_case", fails "api" "p384::weierstrass_scalars";
};

/// The rows differ by token. P-256's portable field uses nothing else that is planted here, and
/// the sums of 2^255 − 19 use no row.
const ROWS_AND_CONVERSIONS: &[Fault] = faults! {
    "product-3-adx" in "asm/inline/rows.s": r"adcx {lo}, \low" => "clc\nadcx {lo}, \\low",
        "machine, P-192, x86_64 adx, mul", fails "fields" "p192::Adx";
    "product-4-mulx" in "asm/inline/rows.s": r"adc $0, \low" => "",
        "machine, P-256, x86_64 mulx, mul", fails "fields" "p256::Mulx";
    "linked-product-adx" in "asm/linked/product.inc": "limb (\\at+\\count), adc, $0, \\T\n#else" => "#else",
        "machine, P-384, x86_64 adx, mul", fails "fields" "p384::Adx";
    "linked-product-mulx" in "asm/linked/product.inc": r".if (\j + 2) == \count" => ".if 0",
        "machine, P-384, x86_64 mulx, mul", fails "fields" "p384::Mulx";
    "saturated-store" in "src/field/saturated/pseudo_mersenne.rs": "{ cpu.sub_mod(a, &Self::P, &Self::P) }" => "{ *a }",
        "machine, X25519, x86_64 mulx, store", fails "kernels" "x25519::sums";
    "unsaturated-store" in "src/field/limbs/element.rs": "in 0..R::EXPORT_SLACK + 1" => "in 0..R::EXPORT_SLACK",
        "limbs, X25519, portable, store", fails "fields" "x25519::Portable";
    "upper-lift" in "src/field/hi_lo/fold.rs": "if term.negative { worth } else { -worth }" =>
        "if term.negative { worth } else { -worth / 2 }",
        "limbs, X448, avx2, mul", fails "fields" "x448::emulated_fma";
    "divstep-round" in "src/field/divstep.rs": "in 0..Self::ROUNDS" => "in 1..Self::ROUNDS",
        "divsteps, P-256, invert", fails "fields" "p256::inverses";
};
