//! The curves in big integers: slow, plain, and sharing no code or constant with the library.

mod field;
mod montgomery;
mod weierstrass;

pub use field::Field;
pub use montgomery::{Montgomery, low_order_encodings};
use num_bigint::{BigInt, Sign};
pub use weierstrass::{Point, Weierstrass};

pub fn int(value: impl Into<BigInt>) -> BigInt {
    value.into()
}

pub fn power_of_two(exponent: u64) -> BigInt {
    int(1) << exponent
}

pub fn from_le(bytes: &[u8]) -> BigInt {
    BigInt::from_bytes_le(Sign::Plus, bytes)
}

fn from_hex(digits: &str) -> BigInt {
    BigInt::parse_bytes(digits.as_bytes(), 16).unwrap()
}
