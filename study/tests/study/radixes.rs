//! Every representation of 2^255 − 19 against num-bigint and RFC 7748.

use ladderdh::__internals::Uint;
use ladderdh::__internals::arch::{Emulated, MAX_LANES, Plain};
use ladderdh::__internals::field::widening::Unsigned64;
use ladderdh::__internals::field::{FieldElement, Prime, Prime25519};
use ladderdh::__internals::ladder::Workspace;
use ladderdh::__internals::shape::{MontgomeryShape, Shape};
use ladderdh::X25519;
use num_bigint::BigInt;
use study::backends::Visitor;
use study::bigint::NumBigint;
use study::number::{Number, Reduced};
use study::power::fermat_inverse;
use study::radix::{Grouped17, Grouped25, Lazy, OneKey, each_radix};
use study::x25519::affine::{Curve, Formulas};
use study::x25519::{projective, scalar};

use crate::fields::model::{big, for_all, integer, reduce, report_skipped, uint};
use crate::fields::operations;

/// Secret, u and result, from RFC 7748: section 5.2, then Alice's key in section 6.1.
const VECTORS: [[&str; 3]; 3] = [
    [
        "a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4",
        "e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c",
        "c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552",
    ],
    [
        "4b66e9d4d1b4673c5ad22691957d6af5c11b6421e0ea01d42ca4169e7918ba0d",
        "e5210f12786811d3f4b7959d0538ae2c31dbe7106fc03c3efc4cd549c715a493",
        "95cbde9476e8907d7aade45cb4b873f88b595a68799fa152e6f8f7647aac7957",
    ],
    [
        "77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a",
        "0900000000000000000000000000000000000000000000000000000000000000",
        "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a",
    ],
];

fn vectors() -> [[Uint; 3]; 3] {
    VECTORS.map(|vector| {
        // `Uint::hex` reads big-endian digits, so writing big-endian gives the bytes as printed.
        let [secret, u, result] = vector.map(|text| {
            let mut bytes = [0; 32];
            Uint::hex(text).write_be_bytes(&mut bytes);
            bytes
        });
        [scalar(&secret), MontgomeryShape::<X25519>::point(&u).0, Uint::from_le_bytes(&result)]
    })
}

struct Check;

impl Visitor<Prime25519> for Check {
    fn visit<F: FieldElement<Prime = Prime25519>>(&mut self, name: &str, cpu: F::Cpu) {
        println!("{name}");
        operations::check::<F>(cpu);

        let (vectors, mut workspace) = (vectors(), Workspace::<MAX_LANES>::default());
        for first in 0..vectors.len() {
            let vector = |lane: usize| vectors[(first + lane) % vectors.len()];
            let mut keys = workspace.keys(F::LANES);
            for lane in 0..F::LANES {
                [keys.scalars[lane], keys.x[lane], _] = vector(lane);
            }
            projective::multiply::<F>(cpu, &mut keys);
            for lane in 0..F::LANES {
                assert_eq!(big(&keys.x[lane]), big(&vector(lane)[2]));
            }
        }
        if F::LANES == 1 {
            check_number(&Reduced::<F>::zero(cpu, fermat_inverse));
        }
    }

    fn skip(&mut self, name: &str) {
        report_skipped(&format!("radix {name}"));
    }
}

fn check_number<N: Number>(zero: &N) {
    let p = big(&Prime25519::P);
    for_all(32, [(); 2].map(|()| integer::<Prime25519>()), |[a, b]| {
        let (x, y) = (zero.constant(&uint(&a)), zero.constant(&uint(&b)));
        let check = |number: N, value: BigInt| {
            assert_eq!(big(&number.value()), reduce::<Prime25519>(&value));
        };
        check(x.add(&y), &a + &b);
        check(x.sub(&y), &a - &b);
        check(x.mul(&y), &a * &b);
        check(x.square(), &a * &a);
        check(x.invert(), a.modinv(&p).unwrap_or_default());
    });
    assert_eq!(big(&zero.invert().value()), BigInt::ZERO);

    for [scalar, u, result] in vectors() {
        assert_eq!(big(&projective::multiply_number(&scalar, &zero.constant(&u))), big(&result));
    }
    let [scalar, _, public] = vectors()[2];
    for formulas in Formulas::ALL {
        assert_eq!(
            big(&Curve::new(zero, formulas).public_key(&scalar)),
            big(&public),
            "{formulas}"
        );
    }
}

#[test]
fn every_radix() {
    each_radix(&mut Check);
}

/// Plain words run on any CPU, and check that each factor fits the multiplier.
#[test]
fn grouped_columns_on_plain_words() {
    operations::check::<Grouped17<Plain<4>>>(OneKey(Emulated));
    operations::check::<Grouped25<Plain<4>>>(OneKey(Emulated));
}

#[test]
fn the_radix_that_the_guide_adds() {
    Check.visit::<Lazy<Unsigned64, 6>>("2^42.5", ladderdh::__internals::arch::Portable);
}

#[test]
fn big_integers() {
    check_number(&NumBigint::zero(&Prime25519::P));
    match study::bigint::gmp_zero(&Prime25519::P) {
        Some(zero) => check_number(&zero),
        None => report_skipped("GMP, the feature study/gmp"),
    }
}
