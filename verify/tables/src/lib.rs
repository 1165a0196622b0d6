//! The tables, from affine formulas on num-bigint. The tests and the prover compare with them.

use std::iter::{repeat_n, successors};

use ladderdh::__internals::Uint;
use ladderdh::__internals::arch::TableColumn;
use ladderdh::__internals::curve::Comb;
use ladderdh::__internals::curve::Doubling;
use ladderdh::__internals::curve::EdwardsForm;
use ladderdh::__internals::curve::{MontgomeryCurve, WeierstrassCurve};
use ladderdh::__internals::field::Prime;
use num_bigint::BigInt;

type Point = (BigInt, BigInt);

fn big(value: &Uint) -> BigInt {
    value.0.iter().rev().fold(BigInt::ZERO, |sum, &word| (sum << 64) + word)
}

fn uint(value: &BigInt) -> Uint {
    Uint::from_words(&value.to_u64_digits().1)
}

/// The integers modulo a prime.
struct Modulo(BigInt);

impl Modulo {
    fn reduce(&self, value: BigInt) -> BigInt {
        (value % &self.0 + &self.0) % &self.0
    }

    fn divide(&self, numerator: impl Into<BigInt>, denominator: impl Into<BigInt>) -> BigInt {
        let inverse = self.reduce(denominator.into()).modinv(&self.0).expect("no division by zero");
        self.reduce(numerator.into() * inverse)
    }

    /// The smaller root, for p ≡ 3 mod 4 or p ≡ 5 mod 8.
    fn sqrt(&self, square: BigInt) -> Option<BigInt> {
        let (p, square) = (&self.0, self.reduce(square));
        let candidates = if p.bit(1) {
            vec![square.modpow(&((p + 1) / 4), p)]
        } else {
            let root = square.modpow(&((p + 3) / 8), p);
            vec![&root * BigInt::from(2).modpow(&(p / 4), p) % p, root]
        };
        let root = candidates.into_iter().find(|root| root * root % p == square)?;
        Some((p - &root).min(root))
    }
}

/// A value as tables store it.
fn words<P: Prime>(value: BigInt) -> impl Iterator<Item = u64> {
    uint(&Modulo(big(&P::P)).reduce(value << P::TABLE_SHIFT)).0.into_iter().take(P::WORDS)
}

/// The entries of each block of `comb`, as the sums that they stand for, under the law `add`.
fn comb_points(
    comb: Comb,
    base: Point,
    add: impl Fn(&Point, &Point) -> Point,
    negate: impl Fn(&Point) -> Point,
) -> Vec<Point> {
    let times_16 = |point: &Point| Some((0..4).fold(point.clone(), |point, _| add(&point, &point)));
    let rows = successors(Some(base), times_16).take(comb.rows).map(Some);
    let teeth = Vec::from_iter(repeat_n(None, comb.idle_teeth()).chain(rows));
    let block = |teeth: &[Option<Point>]| {
        let (top, lower) = teeth.split_last().expect("a block has teeth");
        // From the top down, each tooth becomes the lowest bit of the index so far.
        lower.iter().rev().fold(Vec::from_iter(top.clone()), |sums, tooth| {
            let both_signs = |sum: Point| match tooth {
                Some(tooth) => [add(&sum, &negate(tooth)), add(&sum, tooth)],
                None => [sum.clone(), sum],
            };
            sums.into_iter().flat_map(both_signs).collect()
        })
    };
    teeth.chunks(comb.teeth).flat_map(block).collect()
}

/// `words` has those of all entries, block by block.
fn table(comb: Comb, words: &[u64], entry_words: usize) -> Box<[TableColumn]> {
    comb.table(entry_words, |block, entry| &words[(block * comb.entries() + entry) * entry_words..])
}

/// The chord, or the tangent.
pub fn weierstrass_sum<C: WeierstrassCurve>((x1, y1): &Point, (x2, y2): &Point) -> Point {
    let field = Modulo(big(&C::Prime::P));
    let slope = if x1 == x2 {
        field.divide(3 * x1 * x1 + C::A, 2 * y1)
    } else {
        field.divide(y2 - y1, x2 - x1)
    };
    let x = field.reduce(&slope * &slope - x1 - x2);
    let y = field.reduce(slope * (x1 - &x) - y1);
    (x, y)
}

pub fn weierstrass_comb<C: WeierstrassCurve>() -> Box<[TableColumn]> {
    let negate = |(x, y): &Point| (x.clone(), -y);
    let points =
        comb_points(C::COMB, (big(&C::BASE_X), big(&C::BASE_Y)), weierstrass_sum::<C>, negate);
    let entries = points.into_iter().flat_map(|(x, y)| [x, y]).flat_map(words::<C::Prime>);
    table(C::COMB, &Vec::from_iter(entries), 2 * C::Prime::WORDS)
}

pub struct MontgomeryTables {
    pub edwards: EdwardsForm,
    pub mu_start: [Uint; 2],
    pub mu: Vec<u64>,
    pub comb: Box<[TableColumn]>,
}

impl MontgomeryTables {
    pub fn of<C: MontgomeryCurve>() -> Self {
        let field = Modulo(big(&C::Prime::P));
        let a = match C::DOUBLING {
            Doubling::A24(a24) => BigInt::from(4 * a24 + 2),
            Doubling::EdwardsD(d) => field.divide(2 * (1 + d), 1 - BigInt::from(d)),
        };
        let (edwards, comb) = edwards_comb::<C>(&field, &a);
        Self {
            edwards,
            mu_start: mu_start(&field, &a, &big(&C::BASE)),
            mu: mu::<C>(&field, &a),
            comb,
        }
    }
}

fn mu<C: MontgomeryCurve>(field: &Modulo, a: &BigInt) -> Vec<u64> {
    let double = |u: &BigInt| {
        let square: BigInt = u * u;
        Some(field.divide((&square - 1u8).pow(2), 4 * u * (square + a * u + 1)))
    };
    successors(Some(big(&C::BASE)), double)
        .take(C::SCALAR_BITS - C::COFACTOR_BITS)
        .flat_map(|u| words::<C::Prime>(field.divide(&u + 1, &u - 1)))
        .collect()
}

/// A point S of order four has u = ±1. Of the two, one lies on the curve of P and not its twist,
/// and then u(P + S) and u(P − S) are the roots of a quadratic. Either serves.
fn mu_start(field: &Modulo, a: &BigInt, u: &BigInt) -> [Uint; 2] {
    let start = [1, -1].into_iter().find_map(|s: i8| {
        let half_sum = field.divide((u * s + 1) * (u + s) + 2 * a * u * s, (u - s).pow(2));
        // The product of the roots is ((u·s − 1)/(u − s))² = 1.
        let root = field.sqrt(&half_sum * &half_sum - 1)?;
        Some([BigInt::from(s), half_sum - root].map(|value| uint(&field.reduce(value))))
    });
    start.expect("the curve has a point of order four")
}

fn edwards_comb<C: MontgomeryCurve>(
    field: &Modulo,
    a: &BigInt,
) -> (EdwardsForm, Box<[TableColumn]>) {
    // Negating u and A gives the same ladder, and one of the two has a form with −x².
    let form = [1, -1].into_iter().find_map(|sign: i8| {
        let (a, u) = (a * sign, big(&C::BASE) * sign);
        let (d, y) = (field.divide(2 - &a, &a + 2), field.divide(&u - 1, &u + 1));
        let x = field.sqrt(field.divide(&y * &y - 1, &d * &y * &y + 1))?;
        Some((sign == -1, d, (x, y)))
    });
    let (negates_u, d, mut base) = form.expect("the curve has an Edwards form");

    let add = |(x1, y1): &Point, (x2, y2): &Point| {
        let product = field.reduce(&d * x1 * x2 * y1 * y2);
        (
            field.divide(x1 * y2 + y1 * x2, 1 + &product),
            field.divide(y1 * y2 + x1 * x2, 1 - product),
        )
    };
    for _ in 0..C::COFACTOR_BITS {
        base = add(&base, &base);
    }
    let half = field.divide(1, 2);
    let entries = comb_points(C::COMB, base, add, |(x, y)| (-x, y.clone()))
        .into_iter()
        .flat_map(|(x, y)| [(&y + &x) * &half, (&y - &x) * &half, &d * x * y])
        .flat_map(words::<C::Prime>);
    let table = table(C::COMB, &Vec::from_iter(entries), 3 * C::Prime::WORDS);
    (EdwardsForm { twice_d: uint(&field.reduce(2 * &d)), negates_u }, table)
}
