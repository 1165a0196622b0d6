//! What is timed: each library by its fastest public route.
//!
//! An exchange goes from a peer's bytes to the shared secret, with decoding and validation;
//! the own secret is loaded beforehand. Key generation goes from a secret's bytes to the public
//! key's bytes.

pub mod ours;
pub mod secp256k1;
pub mod sending;

mod miracl;
mod openssl;
mod others;

use std::hint::black_box;
use std::ops::Range;

use crate::inputs::{Inputs, PAIRS};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    Exchange,
    Keygen,
    BatchExchange,
    BatchKeygen,
}

impl Operation {
    pub const ALL: [Self; 4] =
        [Self::Exchange, Self::Keygen, Self::BatchExchange, Self::BatchKeygen];

    pub fn name(self) -> &'static str {
        match self {
            Self::Exchange => "exchange",
            Self::Keygen => "keygen",
            Self::BatchExchange => "batch-exchange",
            Self::BatchKeygen => "batch-keygen",
        }
    }

    /// The same work, one key at a time.
    pub fn single(self) -> Self {
        match self {
            Self::Exchange | Self::BatchExchange => Self::Exchange,
            Self::Keygen | Self::BatchKeygen => Self::Keygen,
        }
    }

    pub fn is_batch(self) -> bool {
        self != self.single()
    }

    pub fn is_exchange(self) -> bool {
        self.single() == Self::Exchange
    }
}

/// Takes each result, in order.
type Sink<'a> = &'a mut dyn FnMut(&[u8]);

/// Works on the given pairs of the inputs.
type Call<'a> = Box<dyn FnMut(Range<usize>, Sink) + Send + 'a>;

pub struct Contender<'a> {
    pub name: String,
    pub keys_per_call: usize,
    /// Works on keys of its own, so its results compare with nobody's.
    pub has_own_keys: bool,
    call: Call<'a>,
    next_pair: usize,
}

impl<'a> Contender<'a> {
    fn batched(
        name: &str,
        keys_per_call: usize,
        call: impl FnMut(Range<usize>, Sink) + Send + 'a,
    ) -> Self {
        Self {
            name: name.to_owned(),
            keys_per_call,
            has_own_keys: false,
            call: Box::new(call),
            next_pair: 0,
        }
    }

    fn with_own_keys(self) -> Self {
        Self { has_own_keys: true, ..self }
    }

    fn single(name: &str, mut call: impl FnMut(usize, Sink) + Send + 'a) -> Self {
        Self::batched(name, 1, move |pairs, sink| call(pairs.start, sink))
    }

    /// One library's two routes. `load` runs before timing, and `exchange` gets its result.
    fn library<Secret: Send + 'a>(
        name: &str,
        (inputs, operation): (&'a Inputs, Operation),
        load: impl Fn(&[u8]) -> Secret,
        mut exchange: impl FnMut(&mut Secret, &[u8], Sink) + Send + 'a,
        mut keygen: impl FnMut(&[u8], Sink) + Send + 'a,
    ) -> Self {
        if operation.is_exchange() {
            let mut secrets: Vec<Secret> = inputs.secrets.iter().map(|bytes| load(bytes)).collect();
            Self::single(name, move |i, sink| exchange(&mut secrets[i], &inputs.peers[i], sink))
        } else {
            Self::single(name, move |i, sink| keygen(&inputs.secrets[i], sink))
        }
    }

    /// Makes one call, on the pairs after those of the last one.
    pub fn call(&mut self) {
        if self.next_pair + self.keys_per_call > PAIRS {
            self.next_pair = 0;
        }
        let pairs = self.next_pair..self.next_pair + self.keys_per_call;
        self.next_pair = pairs.end;
        (self.call)(black_box(pairs), &mut |bytes| {
            black_box(bytes);
        });
    }

    /// The results for the first `count` pairs.
    pub fn results(&mut self, count: usize) -> Vec<Vec<u8>> {
        let mut results = Vec::new();
        for start in (0..count).step_by(self.keys_per_call) {
            let pairs = start..count.min(start + self.keys_per_call);
            (self.call)(pairs, &mut |bytes| results.push(bytes.to_vec()));
        }
        assert_eq!(results.len(), count, "{} lost results", self.name);
        results
    }
}

/// Every other library that has this curve. None has batches, so they make single calls.
pub fn peers(inputs: &Inputs, operation: Operation) -> Vec<Contender<'_>> {
    let libraries = [
        others::graviola,
        others::aws_lc,
        others::aws_lc_generate,
        others::dalek,
        others::purecrypto,
        others::crrl,
        secp256k1::libsecp256k1,
        secp256k1::k256,
        openssl::montgomery,
        openssl::nist,
        miracl::curve41417,
    ];
    libraries.iter().filter_map(|library| library(inputs, operation)).collect()
}

/// The Curve41417 paper measures itself against secp160r1, a far weaker curve.
pub fn yardstick(curve: &str, operation: Operation) -> Option<Contender<'static>> {
    (curve == "X41417").then(|| openssl::secp160r1(operation))
}

fn array<const N: usize>(bytes: &[u8]) -> [u8; N] {
    bytes.try_into().unwrap()
}
