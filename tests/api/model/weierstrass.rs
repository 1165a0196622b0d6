//! The curves y² = x³ + ax + b, and their SEC 1 encodings.

use ladderdh::Curve;
use num_bigint::BigInt;

use super::{Field, from_hex, int, power_of_two as two};

/// Projective: x = X / Z and y = Y / Z.
#[derive(Clone)]
pub struct Point([BigInt; 3]);

impl Point {
    pub fn new(x: BigInt, y: BigInt) -> Self {
        Self([x, y, int(1)])
    }

    pub fn negated(&self) -> Self {
        let [x, y, z] = self.0.clone();
        Self([x, -y, z])
    }
}

pub struct Weierstrass {
    pub field: Field,
    pub a: i8,
    pub b: BigInt,
    pub base: Point,
    pub order: BigInt,
}

impl Weierstrass {
    /// The parameters of FIPS 186-4, appendix D.1.2, and of SEC 2: p, then b, the base point and its order.
    pub fn of<C: Curve>() -> Self {
        let (p, numbers) = match C::NAME {
            "P-192" => (
                two(192) - two(64) - 1,
                [
                    "64210519e59c80e70fa7e9ab72243049feb8deecc146b9b1",
                    "188da80eb03090f67cbf20eb43a18800f4ff0afd82ff1012",
                    "7192b95ffc8da78631011ed6b24cdd573f977a11e794811",
                    "ffffffffffffffffffffffff99def836146bc9b1b4d22831",
                ],
            ),
            "P-224" => (
                two(224) - two(96) + 1,
                [
                    "b4050a850c04b3abf54132565044b0b7d7bfd8ba270b39432355ffb4",
                    "b70e0cbd6bb4bf7f321390b94a03c1d356c21122343280d6115c1d21",
                    "bd376388b5f723fb4c22dfe6cd4375a05a07476444d5819985007e34",
                    "ffffffffffffffffffffffffffff16a2e0b8f03e13dd29455c5c2a3d",
                ],
            ),
            "P-256" => (
                two(256) - two(224) + two(192) + two(96) - 1,
                [
                    "5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b",
                    "6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296",
                    "4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5",
                    "ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551",
                ],
            ),
            "P-384" => (
                two(384) - two(128) - two(96) + two(32) - 1,
                [
                    "b3312fa7e23ee7e4988e056be3f82d19181d9c6efe814112\
                     0314088f5013875ac656398d8a2ed19d2a85c8edd3ec2aef",
                    "aa87ca22be8b05378eb1c71ef320ad746e1d3b628ba79b98\
                     59f741e082542a385502f25dbf55296c3a545e3872760ab7",
                    "3617de4a96262c6f5d9e98bf9292dc29f8f41dbd289a147c\
                     e9da3113b5f0b8c00a60b1ce1d7e819d7a431d7c90ea0e5f",
                    "ffffffffffffffffffffffffffffffffffffffffffffffff\
                     c7634d81f4372ddf581a0db248b0a77aecec196accc52973",
                ],
            ),
            "P-521" => (
                two(521) - 1,
                [
                    "51953eb9618e1c9a1f929a21a0b68540eea2da725b99b315f3b8b489918ef109e\
                     156193951ec7e937b1652c0bd3bb1bf073573df883d2c34f1ef451fd46b503f00",
                    "c6858e06b70404e9cd9e3ecb662395b4429c648139053fb521f828af606b4d3db\
                     aa14b5e77efe75928fe1dc127a2ffa8de3348b3c1856a429bf97e7e31c2e5bd66",
                    "11839296a789a3bc0045c8a5fb42c7d1bd998f54449579b446817afbd17273e66\
                     2c97ee72995ef42640c550b9013fad0761353c7086a272c24088be94769fd16650",
                    "1ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff\
                     fa51868783bf2f966b7fcc0148f709a5d03bb5c9b8899c47aebb6fb71e91386409",
                ],
            ),
            "secp256k1" => (
                two(256) - two(32) - 977,
                [
                    "7",
                    "79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798",
                    "483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8",
                    "fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141",
                ],
            ),
            name => panic!("no Weierstrass model of {name}"),
        };
        let [b, x, y, order] = numbers.map(from_hex);
        let a = if C::NAME == "secp256k1" { 0 } else { -3 };
        Self { field: Field { p }, a, b, base: Point::new(x, y), order }
    }

    /// The complete law of Bosma and Lenstra, as Renes, Costello and Batina state it. It has
    /// none of the exceptional cases that the library's formulas must avoid.
    pub fn add(&self, Point([x1, y1, z1]): &Point, Point([x2, y2, z2]): &Point) -> Point {
        let (xx, yy, zz) = (x1 * x2, y1 * y2, self.field.reduce(z1 * z2));
        let (xy, yz, xz) =
            (x1 * y2 + x2 * y1, y1 * z2 + y2 * z1, self.field.reduce(x1 * z2 + x2 * z1));
        let (a, thrice_b): (_, BigInt) = (self.a, 3 * &self.b);
        let shift: BigInt = a * &xz + &thrice_b * &zz;
        let (minus, plus) = (&yy - &shift, &yy + &shift);
        let s: BigInt = a * &xx + thrice_b * xz - a * a * &zz;
        let t: BigInt = 3 * xx + a * zz;
        let sum = [&xy * &minus - &yz * &s, &t * &s + &plus * &minus, yz * plus + xy * t];
        Point(sum.map(|coordinate| self.field.reduce(coordinate)))
    }

    pub fn multiply(&self, scalar: &BigInt, point: &Point) -> Point {
        (0..scalar.bits()).rev().fold(Point([0, 1, 0].map(int)), |sum, bit| {
            let double = self.add(&sum, &sum);
            if scalar.bit(bit) { self.add(&double, point) } else { double }
        })
    }

    /// The point that `scalar` takes to `product`.
    pub fn divide(&self, product: &Point, scalar: &BigInt) -> Point {
        self.multiply(&scalar.modinv(&self.order).unwrap(), product)
    }

    pub fn with_x(&self, x: &BigInt) -> Option<Point> {
        let y = self.field.sqrt(&self.field.reduce(x.pow(3) + self.a * x + &self.b))?;
        Some(Point::new(x.clone(), y))
    }

    /// Finds a point for a third or a half of all y.
    ///
    /// With x = t + 1/t, x³ − 3x is t³ + 1/t³. So x is a cube root in disguise, and the Lucas
    /// sequence V(k) = tᵏ + 1/tᵏ takes it, in whichever group of order p ± 1 allows that.
    pub fn with_y(&self, y: &BigInt) -> Option<Point> {
        let field = &self.field;
        let cube = field.reduce(y * y - &self.b);
        if self.a == 0 {
            // As p ≡ 7 modulo 9.
            let x = cube.modpow(&((&field.p + 2) / 9), &field.p);
            return (field.reduce(x.pow(3)) == cube).then(|| Point::new(x, y.clone()));
        }
        let third = [&field.p - 1, &field.p + 1].iter().find_map(|order| int(3).modinv(order))?;
        let (mut x, mut next) = (int(2), cube.clone());
        for bit in (0..third.bits()).rev() {
            let between = field.reduce(&x * &next - &cube);
            (x, next) = match third.bit(bit) {
                true => (between, field.reduce(&next * &next - 2)),
                false => (field.reduce(&x * &x - 2), between),
            };
        }
        (field.reduce(x.pow(3) - 3 * &x) == cube).then(|| Point::new(x, y.clone()))
    }

    pub fn affine(&self, Point([x, y, z]): &Point) -> [BigInt; 2] {
        let inverse = z.modinv(&self.field.p).expect("the point at infinity");
        [x, y].map(|coordinate| self.field.reduce(coordinate * &inverse))
    }

    /// Encodes the coordinates as they are, valid or not.
    pub fn encode(&self, [x, y]: &[BigInt; 2]) -> Vec<u8> {
        [vec![4], self.field.to_be(x), self.field.to_be(y)].concat()
    }

    pub fn encode_compressed(&self, [x, y]: &[BigInt; 2]) -> Vec<u8> {
        [vec![2 + u8::from(y.bit(0))], self.field.to_be(x)].concat()
    }
}
