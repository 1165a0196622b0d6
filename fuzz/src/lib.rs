//! The checks behind the fuzz targets. An input's first byte picks the curve.

#[macro_use]
extern crate ladderdh;

mod batches;
mod decoding;
mod exchanges;
mod fields;
mod input;
mod oracle;
mod sending;

// The test suite's models and checks. Its own drivers go unused here.
#[path = "../../tests"]
#[allow(dead_code, unused_imports)]
mod tests {
    pub mod api {
        pub mod engines;
        pub mod model;
    }
    pub mod fields {
        pub mod bounds;
        pub mod model;
        pub mod operations;
    }
}

use ladderdh::__internals::PrimeOf;
use ladderdh::PublicKey;
use tests::api::model::{Montgomery, Weierstrass};

type Check = fn(&[u8]);

/// What each target runs for one curve.
pub struct Checks {
    pub fields: Check,
    pub exchanges: Check,
    pub batches: Check,
    pub sending: Check,
    pub decoding: Check,
    written_key: fn(u32) -> Vec<u8>,
}

macro_rules! checks {
    ($curve:ty, $oracle:ty $(, $from_uncompressed:ident)?) => {
        Checks {
            fields: fields::check::<PrimeOf<$curve>>,
            exchanges: exchanges::check::<$curve, $oracle>,
            batches: batches::check::<$curve, $oracle>,
            sending: sending::check::<$curve, $oracle>,
            decoding: |bytes| {
                decoding::check::<$curve, $oracle>(bytes);
                $(decoding::check_uncompressed(bytes, PublicKey::<$curve>::$from_uncompressed);)?
            },
            written_key: decoding::written_key::<$curve>,
        }
    };
}

static CURVES: &[Checks] = &each_curve!(C => {
    montgomery: checks!(C, Montgomery),
    weierstrass: checks!(C, Weierstrass, from_uncompressed),
});

pub fn run(data: &[u8], target: fn(&Checks) -> Check) {
    if let [curve, rest @ ..] = data {
        target(&CURVES[usize::from(*curve) % CURVES.len()])(rest);
    }
}

/// An input for `decoding` that holds a sound key. `seed` picks the curve, the key and its format.
pub fn written_key(seed: u32) -> Vec<u8> {
    let count = CURVES.len() as u32;
    let curve = (seed % count) as u8;
    [vec![curve], (CURVES[usize::from(curve)].written_key)(seed / count)].concat()
}
