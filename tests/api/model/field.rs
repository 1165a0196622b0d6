//! Integers modulo a prime.

use num_bigint::{BigInt, Sign};

use super::int;

pub struct Field {
    pub p: BigInt,
}

impl Field {
    pub fn bits(&self) -> u64 {
        self.p.bits()
    }

    pub fn byte_len(&self) -> usize {
        self.bits().div_ceil(8) as usize
    }

    pub fn reduce(&self, value: BigInt) -> BigInt {
        let remainder = value % &self.p;
        if remainder.sign() == Sign::Minus { remainder + &self.p } else { remainder }
    }

    /// `None` for a division by zero.
    pub fn divide(&self, numerator: &BigInt, denominator: &BigInt) -> Option<BigInt> {
        Some(self.reduce(numerator * denominator.modinv(&self.p)?))
    }

    pub fn is_square(&self, value: &BigInt) -> bool {
        value.modpow(&(&self.p >> 1), &self.p) <= int(1)
    }

    /// Cipolla's method, which suits every prime.
    pub fn sqrt(&self, value: &BigInt) -> Option<BigInt> {
        if self.reduce(value.clone()) == int(0) {
            return Some(int(0));
        } else if !self.is_square(value) {
            return None;
        }
        let a = (0..).map(int).find(|a| !self.is_square(&(a * a - value)))?;
        // Raise a + ω to the power (p + 1) / 2, where ω² = a² − value.
        let omega_squared = &a * &a - value;
        let exponent: BigInt = (&self.p + 1) >> 1;
        let (mut x, mut y) = (int(1), int(0));
        for bit in (0..exponent.bits()).rev() {
            (x, y) = (&x * &x + &y * &y * &omega_squared, 2 * &x * &y);
            if exponent.bit(bit) {
                (x, y) = (&x * &a + &y * &omega_squared, &x + &y * &a);
            }
            (x, y) = (self.reduce(x), self.reduce(y));
        }
        assert_eq!(self.reduce(&x * &x - value), int(0));
        Some(x)
    }

    /// The value as it is, unreduced, in as many bytes as p has.
    pub fn to_le(&self, value: &BigInt) -> Vec<u8> {
        let (sign, mut bytes) = value.to_bytes_le();
        assert!(sign != Sign::Minus && bytes.len() <= self.byte_len());
        bytes.resize(self.byte_len(), 0);
        bytes
    }

    pub fn to_be(&self, value: &BigInt) -> Vec<u8> {
        self.to_le(value).into_iter().rev().collect()
    }
}
