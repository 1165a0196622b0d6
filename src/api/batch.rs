//! Many keys at once: one per vector lane, with one inversion for 32 of them.
//!
//! Results come in order, in constant memory, for any count from zero up. A batch reads up to 32
//! items ahead of the result that it yields, so feed it what is ready (a channel's `try_iter()`),
//! not a source that blocks. One bad peer fails alone.
//!
//! ```
//! # #[cfg(all(feature = "x25519", feature = "getrandom"))] {
//! use ladderdh::{Error, PublicKey, SecretKey, X25519, batch};
//!
//! // With room for all of them: a `Vec` that grows leaves its old contents in freed memory.
//! let mut clients = Vec::with_capacity(100);
//! for _ in 0..100 {
//!     clients.push(SecretKey::<X25519>::generate()?);
//! }
//! let mut peers: Vec<_> = batch::public_keys(&clients).collect();
//! peers[7] = PublicKey::from([0; 32]);
//!
//! let server = SecretKey::generate()?;
//! let results: Vec<_> = batch::diffie_hellman(std::iter::repeat(&server).zip(&peers)).collect();
//! assert!(results[6].is_ok() && matches!(results[7], Err(Error::LowOrder)));
//! # }
//! # Ok::<(), ladderdh::Error>(())
//! ```
//!
//! # Moving a batch
//!
//! A batch holds the results that it has not yielded yet, and a move would leave a copy of them
//! behind. The standard library moves an iterator after its first item, in `collect`. So a batch of
//! exchanges or encapsulations computes its first good result alone, unless it is run directly by
//! `collect`, `fold` or `for_each`, which are therefore faster for a few keys. Do not move a batch
//! after its second result: pass it by `&mut`.

use core::borrow::Borrow;

use super::chunked::{Buffer, Chunked};
use super::curve::Sealed;
use super::encapsulate::Both;
use super::keys::{Private, PublicKey, Secret, SharedSecret};
use crate::arch::scrubbed;
use crate::engine::Engine;
use crate::error::Error;

/// The public key of each secret.
pub fn public_keys<'a, S: Secret + 'a>(
    secrets: impl IntoIterator<Item = &'a S>,
) -> impl Iterator<Item = PublicKey<S::Curve>> {
    public_keys_on(Engine::default(), secrets.into_iter())
}

/// The shared secret of each pair, or the error that a single exchange would give.
pub fn diffie_hellman<S: Secret, P: Borrow<PublicKey<S::Curve>>>(
    pairs: impl IntoIterator<Item = (S, P)>,
) -> impl Iterator<Item = Result<SharedSecret<S::Curve>, Error>> {
    diffie_hellman_on(Engine::default(), pairs.into_iter())
}

/// What [`PublicKey::encapsulate`] gives for each pair: the secret's public key, and the shared
/// secret. It reads up to 16 pairs ahead.
pub fn encapsulate<S: Secret, P: Borrow<PublicKey<S::Curve>>>(
    pairs: impl IntoIterator<Item = (S, P)>,
) -> impl Iterator<Item = Both<S::Curve>> {
    encapsulate_on(Engine::default(), pairs.into_iter(), None)
}

pub(super) fn public_keys_on<'a, S: Secret + 'a>(
    engine: Engine,
    secrets: impl Iterator<Item = &'a S>,
) -> impl Iterator<Item = PublicKey<S::Curve>> {
    Chunked::new(secrets, move |input, count, publics| {
        let mut secrets = Buffer::new();
        for secret in input.take(count) {
            secrets.push(secret.secret_bytes(Private(())));
        }
        S::Curve::public_keys(engine, secrets.filled(), publics.reserve(secrets.count));
    })
}

pub(super) fn diffie_hellman_on<S: Secret, P: Borrow<PublicKey<S::Curve>>>(
    engine: Engine,
    pairs: impl Iterator<Item = (S, P)>,
) -> impl Iterator<Item = Result<SharedSecret<S::Curve>, Error>> {
    Chunked::new(pairs, move |input, count, shared| {
        let (mut secrets, mut peers) = (Buffer::new(), Buffer::new());
        read_pairs(input.take(count), &mut secrets, &mut peers);
        S::Curve::exchanges(
            engine,
            secrets.filled(),
            peers.filled(),
            shared.reserve(secrets.count),
        );
    })
}

/// `table`, if given, is that of every peer.
pub(super) fn encapsulate_on<S: Secret, P: Borrow<PublicKey<S::Curve>>>(
    engine: Engine,
    pairs: impl Iterator<Item = (S, P)>,
    table: Option<&[u64]>,
) -> impl Iterator<Item = Both<S::Curve>> {
    Chunked::new(pairs, move |input, count, both| {
        let (mut secrets, mut peers) = (Buffer::new(), Buffer::new());
        read_pairs(input.take(count), &mut secrets, &mut peers);
        let both = both.reserve(secrets.count);
        S::Curve::encapsulations(engine, secrets.filled(), peers.filled(), table, both);
    })
}

#[inline(always)]
fn read_pairs<S: Secret, P: Borrow<PublicKey<S::Curve>>>(
    pairs: impl Iterator<Item = (S, P)>,
    secrets: &mut Buffer<<S::Curve as Sealed>::SecretBytes>,
    peers: &mut Buffer<<S::Curve as Sealed>::PublicBytes>,
) {
    scrubbed(|| {
        for (secret, peer) in pairs {
            secrets.push(secret.secret_bytes(Private(())));
            peers.push(&peer.borrow().0);
        }
    });
}
