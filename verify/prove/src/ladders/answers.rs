//! Every secret of a small curve and its results, by adding a point to itself again and again.

use ladderdh::__internals::curve::{Doubling, MontgomeryCurve, WeierstrassCurve};
use ladderdh::__internals::field::Prime;

/// A key or a shared secret, followed by zeros.
pub type Bytes = [u8; 8];

pub struct Answers {
    pub secret_len: usize,
    pub public_len: usize,
    pub secrets: Vec<Bytes>,
    /// The base point, with each secret's public key.
    pub base: Peer,
    /// With each secret's shared secret.
    pub peers: Vec<Peer>,
}

pub struct Peer {
    pub key: Bytes,
    pub results: Vec<Bytes>,
    /// Whether a comb can serve it.
    pub has_table: bool,
}

/// `None` is the point at infinity.
type Point = Option<(i64, i64)>;

/// twist·y² = x³ + a2·x² + a4·x + a6, for any twist.
struct Cubic {
    p: i64,
    a: [i64; 3],
    inverses: Vec<i64>,
}

impl Cubic {
    fn new(p: i64, a: [i64; 3]) -> Self {
        let mut inverses = vec![0, 1];
        (2..p).for_each(|i| inverses.push((p - p / i) * inverses[(p % i) as usize] % p));
        Self { p, a, inverses }
    }

    fn divide(&self, above: i64, below: i64) -> i64 {
        (above * self.inverses[below.rem_euclid(self.p) as usize]).rem_euclid(self.p)
    }

    fn right_side(&self, x: i64) -> i64 {
        self.a.iter().fold(1, |sum, a| (sum * x + a).rem_euclid(self.p))
    }

    fn roots(&self, square: i64) -> impl Iterator<Item = i64> {
        (0..self.p).filter(move |y| y * y % self.p == square)
    }

    /// 0, 1, 2, … times the point.
    fn multiples(&self, twist: i64, (x1, y1): (i64, i64), count: i64) -> Vec<Point> {
        let (p, [a2, a4, _]) = (self.p, self.a);
        let next = |last: &Point| {
            let Some((x2, y2)) = *last else { return Some((x1, y1)) };
            let slope = match x1 == x2 {
                true if (y1 + y2) % p == 0 => return None,
                true => self.divide(3 * x1 * x1 + 2 * a2 * x1 + a4, 2 * twist * y1),
                false => self.divide(y2 - y1, x2 - x1),
            };
            let x = (twist * slope * slope - a2 - x1 - x2).rem_euclid(p);
            Some((x, (slope * (x1 - x) - y1).rem_euclid(p)))
        };
        std::iter::successors(Some(None), |last| Some(next(last))).take(count as usize).collect()
    }
}

impl Answers {
    /// Every clamped scalar, and every u of the prime's length: on the curve, on the twist, of low
    /// order, or not below p.
    pub fn montgomery<C: MontgomeryCurve>() -> Self {
        let mut curve = Cubic::new(C::Prime::P.0[0] as i64, [0, 1, 0]);
        curve.a[0] = match C::DOUBLING {
            Doubling::A24(a24) => 4 * a24 as i64 + 2,
            Doubling::EdwardsD(d) => curve.divide(2 * (1 + d as i64), 1 - d as i64),
        };
        let (cofactor, end) = (1 << C::COFACTOR_BITS, 1 << C::SCALAR_BITS);
        let scalars = Vec::from_iter((end / 2..end).step_by(cofactor));
        let peer = |u: i64| {
            // Each u has y = 1 on some twist, unless it has y = 0 on all.
            let square = curve.right_side(u);
            let multiples = curve.multiples(square.max(1), (u % curve.p, square.min(1)), end);
            let result = |&k: &i64| multiples[k as usize].map_or(0, |(u, _)| u).to_le_bytes();
            let has_table = curve.roots(square).next().is_some() && multiples[cofactor].is_some();
            Peer { key: u.to_le_bytes(), results: scalars.iter().map(result).collect(), has_table }
        };
        // The bits that clamping overwrites take many values.
        let junk = |k: i64| (k * 0x9e37_79b9) >> 16 & !(end / 2 - cofactor as i64);
        Self {
            secret_len: C::Prime::BYTES,
            public_len: C::Prime::BYTES,
            secrets: scalars.iter().map(|&k| (k ^ junk(k)).to_le_bytes()).collect(),
            base: peer(C::BASE.0[0] as i64),
            peers: (0..1 << C::Prime::BITS).map(peer).collect(),
        }
    }

    /// Every scalar. Every point if the prime has one byte, and else two, one with the least x.
    pub fn weierstrass<C: WeierstrassCurve>() -> Self {
        let [p, b, order, x, y] =
            [C::Prime::P, C::B, C::ORDER, C::BASE_X, C::BASE_Y].map(|value| value.0[0] as i64);
        let (curve, bits) = (&Cubic::new(p, [0, C::A, b]), 8 * C::Prime::BYTES);
        let bytes = |value: i64, bits: usize| (value << (64 - bits)).to_be_bytes();
        let secret = |value| bytes(value, bits);
        let public = |(x, y): (i64, i64)| bytes((4 << bits | x) << bits | y, 8 + 2 * bits);
        // The uncompressed point and then the compressed one, which fill the bytes if p has two.
        let shared = |(x, y): (i64, i64)| match C::SHARES_POINT {
            true => (i64::from_be_bytes(public((x, y))) | (2 + y % 2) << bits | x).to_be_bytes(),
            false => secret(x),
        };
        let peer = |point, encode: &dyn Fn((i64, i64)) -> Bytes| {
            let multiples = curve.multiples(1, point, order + 1);
            let results =
                Vec::from_iter(multiples[1..].iter().map_while(|point| point.map(encode)));
            assert_eq!(results.len() as i64, order - 1, "the curve's order is not as given");
            Peer { key: public(point), results, has_table: true }
        };
        let at = |x| curve.roots(curve.right_side(x)).map(move |y| (x, y));
        let points: Vec<_> = match bits {
            8 => (0..p).flat_map(at).collect(),
            _ => vec![(0..p).flat_map(at).next().expect("there are points"), (x, p - y)],
        };
        Self {
            secret_len: C::Prime::BYTES,
            public_len: 1 + 2 * C::Prime::BYTES,
            secrets: (1..order).map(secret).collect(),
            base: peer((x, y), &public),
            peers: points.into_iter().map(|point| peer(point, &shared)).collect(),
        }
    }
}
