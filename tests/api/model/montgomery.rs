//! The curves v² = u³ + A·u² + u, and the function of RFC 7748 on them.

use std::collections::BTreeSet;

use ladderdh::Curve;
use num_bigint::BigInt;

use super::{Field, from_hex, from_le, int, power_of_two};

pub struct Montgomery {
    pub field: Field,
    a: BigInt,
    pub base: BigInt,
    /// The base point's order, a prime.
    pub order: BigInt,
    pub cofactor: u8,
}

impl Montgomery {
    pub fn of<C: Curve>() -> Self {
        match C::NAME {
            // RFC 7748, section 4.1.
            "X25519" => Self {
                field: Field { p: power_of_two(255) - 19 },
                a: int(486662),
                base: int(9),
                order: power_of_two(252) + from_hex("14def9dea2f79cd65812631a5cf5d3ed"),
                cofactor: 8,
            },
            // RFC 7748, section 4.2.
            "X448" => Self {
                field: Field { p: power_of_two(448) - power_of_two(224) - 1 },
                a: int(156326),
                base: int(5),
                order: power_of_two(446)
                    - from_hex("8335dc163bb124b65129c96fde933d8d723a70aadc873d6d54a7bb0d"),
                cofactor: 4,
            },
            // "Curve41417: Karatsuba revisited" gives the Edwards form: d = 3617, base y = 34.
            "X41417" => {
                let field = Field { p: power_of_two(414) - 17 };
                let below = "33364140863755142520810177694098385178984727200411208589594759";
                Self {
                    a: field.divide(&int(2 * (1 + 3617)), &int(1 - 3617)).unwrap(),
                    base: field.divide(&int(1 + 34), &int(1 - 34)).unwrap(),
                    order: power_of_two(411) - below.parse::<BigInt>().unwrap(),
                    cofactor: 8,
                    field,
                }
            }
            name => panic!("no Montgomery model of {name}"),
        }
    }

    /// The RFC 7748 function: zeros for the point at infinity.
    pub fn function(&self, secret: &[u8], peer: &[u8]) -> Vec<u8> {
        let u = from_le(peer) % power_of_two(self.field.bits());
        self.field.to_le(&self.multiply(&self.clamp(&from_le(secret)), &u).unwrap_or_default())
    }

    pub fn clamp(&self, scalar: &BigInt) -> BigInt {
        let top = power_of_two(self.field.bits() - 1);
        scalar % &top / self.cofactor * self.cofactor + top
    }

    /// `None` for the point at infinity.
    pub fn multiply(&self, scalar: &BigInt, u: &BigInt) -> Option<BigInt> {
        let reduce = |value| self.field.reduce(value);
        let (mut low, mut high) = ((int(1), int(0)), (u.clone(), int(1)));
        for bit in (0..scalar.bits()).rev() {
            // Montgomery's formulas as he first gives them, not the RFC's rearrangement.
            let ((x1, z1), (x2, z2)) = (&low, &high);
            let sum = (reduce((x1 * x2 - z1 * z2).pow(2)), reduce((x1 * z2 - z1 * x2).pow(2) * u));
            let (x, z) = if scalar.bit(bit) { &high } else { &low };
            let (xx, xz, zz) = (x * x, reduce(x * z), z * z);
            let double = (reduce((&xx - &zz).pow(2)), reduce(4 * &xz * (xx + &self.a * &xz + zz)));
            (low, high) = if scalar.bit(bit) { (sum, double) } else { (double, sum) };
        }
        self.field.divide(&low.0, &low.1)
    }

    pub fn is_on_twist(&self, u: &BigInt) -> bool {
        !self.field.is_square(&(u * (u * u + &self.a * u + 1)))
    }

    /// The large prime in the order of the curve, or of the twist if `u` lies on that.
    pub fn prime_order_at(&self, u: &BigInt) -> BigInt {
        if !self.is_on_twist(u) {
            return self.order.clone();
        }
        let twist_order: BigInt = 2 * &self.field.p + 2 - &self.order * self.cofactor;
        &twist_order >> twist_order.trailing_zeros().unwrap()
    }

    /// The point that `scalar` takes to `product`, if the latter has prime order.
    pub fn divide(&self, product: &BigInt, scalar: &BigInt) -> Option<BigInt> {
        let order = self.prime_order_at(product);
        if *product == int(0) || self.multiply(&order, product).is_some() {
            return None;
        }
        self.multiply(&scalar.modinv(&order)?, product)
    }
}

/// Every string that decodes to a point of low order, on the curve or on its twist.
pub fn low_order_encodings(curve: &Montgomery) -> Vec<BigInt> {
    let points: BTreeSet<BigInt> =
        (2..66).map(int).filter_map(|u| curve.multiply(&curve.prime_order_at(&u), &u)).collect();
    let limit = power_of_two(curve.field.bits());
    let spellings =
        points.iter().flat_map(|u| [u.clone(), u + &curve.field.p]).filter(|u| *u < limit);
    let spare_bits = 8 * curve.field.byte_len() as u64 - curve.field.bits();
    let limit = &limit;
    spellings.flat_map(|u| (0..1u8 << spare_bits).map(move |spare| &u + limit * spare)).collect()
}
