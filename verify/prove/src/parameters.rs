//! The library's curves are the published ones. Every other part reads them from the library.

use std::process::Command;

use command_error::CommandExt;
use ladderdh::__internals::curve::{Doubling, MontgomeryCurve, WeierstrassCurve};
use ladderdh::__internals::field::Prime;
use ladderdh::{Curve, CurveId};
use num_bigint::BigInt;
use tables::weierstrass_sum;

use crate::formulas::field::big;
use crate::report::{Report, Verdict};

pub fn prove(report: &mut Report) {
    each_curve!(C => {
        montgomery: report.claim(C::ID, "curve", "published values", || montgomery::<C>(C::ID)),
        weierstrass: {
            report.claim(C::ID, "curve", "published values", || weierstrass::<C>(C::ID));
            if const { C::A == 0 } {
                report.claim(C::ID, "endomorphism", "β and λ", endomorphism::<C>);
            }
        },
    });
}

fn same<const N: usize>(names: [&str; N], found: [BigInt; N], published: [BigInt; N]) -> Verdict {
    let wrong = (0..N).find(|&i| found[i] != published[i]);
    wrong.map_or(Ok(()), |i| Err(format!("{} is not the published one", names[i]).into()))
}

/// From section 4 of RFC 7748, and from the paper on Curve41417, whose d is 3617 and whose base has y = 34.
fn montgomery<C: MontgomeryCurve>(id: CurveId) -> Verdict {
    let power = |exponent: usize| BigInt::from(1) << exponent;
    let read = |digits: &str, radix| BigInt::parse_bytes(digits.as_bytes(), radix).expect("digits");
    let (p, a, u, order, cofactor) = match id {
        CurveId::X25519 => (
            power(255) - 19,
            (486662, 1),
            (9, 1),
            power(252) + read("14def9dea2f79cd65812631a5cf5d3ed", 16),
            8,
        ),
        CurveId::X448 => {
            let order =
                power(446) - read("8335dc163bb124b65129c96fde933d8d723a70aadc873d6d54a7bb0d", 16);
            (power(448) - power(224) - 1, (156326, 1), (5, 1), order, 4)
        }
        CurveId::X41417 => {
            let order = power(411)
                - read("33364140863755142520810177694098385178984727200411208589594759", 10);
            (power(414) - 17, (2 * (1 + 3617), 1 - 3617), (1 + 34, 1 - 34), order, 8)
        }
        _ => return Err("the prover has no published values for it".to_owned().into()),
    };
    let p: BigInt = p;
    let fraction =
        |(above, below): (i64, i64)| (&p + above) * (&p + below).modinv(&p).expect("a unit") % &p;
    let own_a = match C::DOUBLING {
        Doubling::A24(a24) => (4 * a24 as i64 + 2, 1),
        Doubling::EdwardsD(d) => (2 * (1 + d as i64), 1 - d as i64),
    };
    same(
        ["p", "A", "the base point", "the order", "the cofactor", "a scalar's length"],
        [
            big(&C::Prime::P),
            fraction(own_a),
            big(&C::BASE),
            big(&C::ORDER),
            power(C::COFACTOR_BITS),
            C::SCALAR_BITS.into(),
        ],
        [p.clone(), fraction(a), fraction(u), order, cofactor.into(), p.bits().into()],
    )
}

/// As OpenSSL prints them.
fn weierstrass<C: WeierstrassCurve>(id: CurveId) -> Verdict {
    let mut openssl = Command::new("openssl");
    openssl.args([
        "ecparam",
        "-param_enc",
        "explicit",
        "-text",
        "-noout",
        "-name",
        &id.to_string(),
    ]);
    let text =
        openssl.output_checked_utf8().map_err(|error| error.to_string())?.stdout.replace("\n ", "");
    // Hex bytes between colons, or one decimal digit.
    let value = |label: &str| {
        let line =
            text.lines().find_map(|line| line.strip_prefix(label)).expect("OpenSSL prints it");
        let digits = line.split('(').next().unwrap_or(line).replace([':', ' '], "");
        BigInt::parse_bytes(digits.as_bytes(), 16).expect("digits")
    };
    let (p, bits) = (big(&C::Prime::P), 8 * C::Prime::BYTES);
    let base = (BigInt::from(4) << (2 * bits)) + (big(&C::BASE_X) << bits) + big(&C::BASE_Y);
    let labels = ["Prime", "A", "B", "Generator (uncompressed)", "Order", "Cofactor"];
    same(
        labels,
        [p.clone(), (&p + C::A) % &p, big(&C::B), base, big(&C::ORDER), 1.into()],
        labels.map(value),
    )
}

/// (x, y) ↦ (βx, y) multiplies the base point by λ = a/b. It is then an endomorphism, and the group is cyclic.
fn endomorphism<C: WeierstrassCurve>() -> Verdict {
    let [p, n, a, b, beta] =
        [C::Prime::P, C::ORDER, C::ENDOMORPHISM.a, C::ENDOMORPHISM.b, C::ENDOMORPHISM.beta]
            .map(|it| big(&it));
    let (lambda, base) =
        (&a * b.modinv(&n).expect("a unit") % &n, (big(&C::BASE_X), big(&C::BASE_Y)));
    let (x, y) = (0..lambda.bits() - 1).rev().fold(base.clone(), |point, bit| {
        let twice = weierstrass_sum::<C>(&point, &point);
        if lambda.bit(bit) { weierstrass_sum::<C>(&twice, &base) } else { twice }
    });
    let holds = [x, y, &a * (&a + &b) + &b * &b] == [beta * base.0 % p, base.1, n];
    if holds { Ok(()) } else { Err("β does not go with the lattice".to_owned().into()) }
}
