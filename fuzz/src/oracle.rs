//! One face for both shapes of the test suite's num-bigint model. All keys are bytes.

use ladderdh::Curve;
use num_bigint::{BigInt, Sign};

use crate::input::Input;
use crate::tests::api::model::{Montgomery, Point, Weierstrass, int};

pub trait Oracle {
    fn of<C: Curve>() -> Self;

    /// A valid secret, often an awkward one.
    fn secret(&self, input: &mut Input) -> Vec<u8>;
    /// A valid public key, often an awkward one.
    fn peer(&self, input: &mut Input) -> Vec<u8>;

    fn is_secret(&self, bytes: &[u8]) -> bool;
    /// What `as_bytes` must return, if `bytes` are a public key.
    fn decode_public(&self, bytes: &[u8]) -> Option<Vec<u8>>;

    fn public_key(&self, secret: &[u8]) -> Vec<u8>;
    /// `None` for a peer of low order.
    fn shared(&self, secret: &[u8], peer: &[u8]) -> Option<Vec<u8>>;
}

impl Oracle for Montgomery {
    fn of<C: Curve>() -> Self {
        Self::of::<C>()
    }

    fn secret(&self, input: &mut Input) -> Vec<u8> {
        let group_order = &self.order * self.cofactor;
        self.field.to_le(&input.integer(8 * self.field.byte_len() as u64, &group_order))
    }

    fn peer(&self, input: &mut Input) -> Vec<u8> {
        self.field.to_le(&input.integer(8 * self.field.byte_len() as u64, &self.field.p))
    }

    fn is_secret(&self, bytes: &[u8]) -> bool {
        bytes.len() == self.field.byte_len()
    }

    fn decode_public(&self, bytes: &[u8]) -> Option<Vec<u8>> {
        self.is_secret(bytes).then(|| bytes.to_vec())
    }

    fn public_key(&self, secret: &[u8]) -> Vec<u8> {
        self.function(secret, &self.field.to_le(&self.base))
    }

    fn shared(&self, secret: &[u8], peer: &[u8]) -> Option<Vec<u8>> {
        Some(self.function(secret, peer)).filter(|shared| shared.iter().any(|&byte| byte != 0))
    }
}

impl Oracle for Weierstrass {
    fn of<C: Curve>() -> Self {
        Self::of::<C>()
    }

    fn secret(&self, input: &mut Input) -> Vec<u8> {
        let scalar = input.integer(self.order.bits(), &self.order) % &self.order;
        self.field.to_be(&scalar.max(int(1)))
    }

    /// The first point at or above some x.
    fn peer(&self, input: &mut Input) -> Vec<u8> {
        let start = input.integer(self.field.bits(), &self.field.p);
        let point = (0u32..).find_map(|step| self.with_x(&self.field.reduce(&start + step)));
        let point = point.expect("half of all x have a point");
        self.encode(&self.affine(&if input.below(2) == 0 { point } else { point.negated() }))
    }

    fn is_secret(&self, bytes: &[u8]) -> bool {
        bytes.len() == self.field.byte_len() && (int(1)..self.order.clone()).contains(&big(bytes))
    }

    /// A string is a key just if it is one of the encodings of the points with its x.
    fn decode_public(&self, bytes: &[u8]) -> Option<Vec<u8>> {
        let length = self.field.byte_len();
        if ![1 + length, 1 + 2 * length].contains(&bytes.len()) {
            return None;
        }
        let point = self.with_x(&big(&bytes[1..=length]))?;
        let both = [point.negated(), point].map(|point| self.affine(&point));
        let found =
            both.iter().find(|xy| self.encode(xy) == bytes || self.encode_compressed(xy) == bytes);
        found.map(|xy| self.encode(xy))
    }

    fn public_key(&self, secret: &[u8]) -> Vec<u8> {
        self.encode(&self.affine(&self.multiply(&big(secret), &self.base)))
    }

    fn shared(&self, secret: &[u8], peer: &[u8]) -> Option<Vec<u8>> {
        let (x, y) = peer[1..].split_at(self.field.byte_len());
        let [x, _] = self.affine(&self.multiply(&big(secret), &Point::new(big(x), big(y))));
        Some(self.field.to_be(&x))
    }
}

fn big(big_endian: &[u8]) -> BigInt {
    BigInt::from_bytes_be(Sign::Plus, big_endian)
}
