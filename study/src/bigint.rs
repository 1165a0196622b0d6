//! General big integers as fields, each with its library's own division and inversion.

use std::rc::Rc;

use ladderdh::__internals::Uint;
use num_bigint::BigUint;

use crate::number::Number;

/// A `value` below `p`.
#[derive(Clone)]
pub struct Modular<I> {
    value: I,
    p: Rc<I>,
}

pub type NumBigint = Modular<BigUint>;

/// Both libraries have the same operators on references.
macro_rules! modular {
    ($integer:ty { from: $from:expr, words: $words:expr, invert: $invert:expr, }) => {
        impl Modular<$integer> {
            /// Zero modulo `p`, from which [`Number::constant`] makes other values.
            pub fn zero(p: &Uint) -> Self {
                Self { value: Default::default(), p: Rc::new($from(p)) }
            }

            fn with(&self, value: $integer) -> Self {
                Self { value, p: self.p.clone() }
            }
        }

        #[allow(clippy::useless_conversion, reason = "rug's operators are lazy")]
        impl Number for Modular<$integer> {
            fn constant(&self, value: &Uint) -> Self {
                self.with($from(value) % &*self.p)
            }

            fn value(&self) -> Uint {
                Uint::from_words(&$words(&self.value))
            }

            fn add(&self, other: &Self) -> Self {
                let sum = <$integer>::from(&self.value + &other.value);
                self.with(if sum < *self.p { sum } else { sum - &*self.p })
            }

            fn sub(&self, other: &Self) -> Self {
                self.with(if self.value < other.value {
                    <$integer>::from(&*self.p - &other.value) + &self.value
                } else {
                    (&self.value - &other.value).into()
                })
            }

            fn mul(&self, other: &Self) -> Self {
                self.with(<$integer>::from(&self.value * &other.value) % &*self.p)
            }

            fn square(&self) -> Self {
                self.mul(self)
            }

            fn invert(&self) -> Self {
                self.with($invert(&self.value, &*self.p).unwrap_or_default())
            }
        }
    };
}

modular!(BigUint {
    from: |value: &Uint| BigUint::from_bytes_le(value.0.map(u64::to_le_bytes).as_flattened()),
    words: BigUint::to_u64_digits,
    invert: BigUint::modinv,
});

#[cfg(feature = "gmp")]
modular!(rug::Integer {
    from: |value: &Uint| rug::Integer::from_digits(&value.0, rug::integer::Order::Lsf),
    words: |value: &rug::Integer| value.to_digits::<u64>(rug::integer::Order::Lsf),
    invert: |value: &rug::Integer, p| value.invert_ref(p).map(rug::Integer::from),
});

/// Zero modulo `p` in GMP, if this build has it.
#[cfg(feature = "gmp")]
pub fn gmp_zero(p: &Uint) -> Option<Modular<rug::Integer>> {
    Some(Modular::<rug::Integer>::zero(p))
}

#[cfg(not(feature = "gmp"))]
pub fn gmp_zero(_: &Uint) -> Option<NumBigint> {
    None
}
