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
//! exchanges computes its first good result alone, unless it is run directly by `collect`, `fold`
//! or `for_each`, which are therefore faster for a few keys. Do not move a batch after its second
//! result: pass it by `&mut`.

use core::borrow::Borrow;
use core::iter::Fuse;

use zeroize::Zeroize;

use crate::arch::{blank_none, scrubbed};
use crate::engine::CHUNK;
use crate::keys::Private;
use crate::sealed::{Bytes, Sealed};
use crate::{Curve, Engine, Error, PublicKey, Secret, SharedSecret};

/// The public key of each secret.
pub fn public_keys<'a, S: Secret + 'a>(
    secrets: impl IntoIterator<Item = &'a S>,
) -> impl Iterator<Item = PublicKey<S::Curve>> {
    Engine::default().public_keys(secrets)
}

/// The shared secret of each pair, or the error that a single exchange would give.
pub fn diffie_hellman<S: Secret, P: Borrow<PublicKey<S::Curve>>>(
    pairs: impl IntoIterator<Item = (S, P)>,
) -> impl Iterator<Item = Result<SharedSecret<S::Curve>, Error>> {
    Engine::default().diffie_hellman_batch(pairs)
}

pub(crate) fn public_keys_on<'a, S: Secret + 'a>(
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

pub(crate) fn diffie_hellman_on<S: Secret, P: Borrow<PublicKey<S::Curve>>>(
    engine: Engine,
    pairs: impl Iterator<Item = (S, P)>,
) -> impl Iterator<Item = Result<SharedSecret<S::Curve>, Error>> {
    Chunked::new(pairs, move |input, count, shared| {
        let (mut secrets, mut peers) = (Buffer::new(), Buffer::new());
        scrubbed(|| {
            for (secret, peer) in input.take(count) {
                secrets.push(secret.secret_bytes(Private(())));
                peers.push(&peer.borrow().0);
            }
        });
        S::Curve::exchanges(
            engine,
            secrets.filled(),
            peers.filled(),
            shared.reserve(secrets.count),
        );
    })
}

/// What a batch yields.
trait Output: Sized {
    /// The form in which it waits in the batch.
    type Bytes: Bytes;
    const IS_SECRET: bool;

    fn from_bytes(bytes: Self::Bytes) -> Self;
    fn is_good(&self) -> bool;
    /// A value without a secret that fills as many bytes as any other.
    fn blank() -> Self;
}

impl<C: Curve> Output for PublicKey<C> {
    type Bytes = C::PublicBytes;
    const IS_SECRET: bool = false;

    fn from_bytes(bytes: Self::Bytes) -> Self {
        Self(bytes)
    }

    fn is_good(&self) -> bool {
        true
    }

    fn blank() -> Self {
        Self(Bytes::ZERO)
    }
}

impl<C: Curve> Output for Result<SharedSecret<C>, Error> {
    type Bytes = C::SharedBytes;
    const IS_SECRET: bool = true;

    fn from_bytes(bytes: Self::Bytes) -> Self {
        SharedSecret(bytes).checked()
    }

    fn is_good(&self) -> bool {
        self.is_ok()
    }

    fn blank() -> Self {
        Ok(SharedSecret(Bytes::ZERO))
    }
}

/// Up to a chunk of byte arrays, wiped on drop.
struct Buffer<B: Bytes> {
    items: [B; CHUNK],
    count: usize,
}

impl<B: Bytes> Buffer<B> {
    fn new() -> Self {
        Self { items: [B::ZERO; CHUNK], count: 0 }
    }

    fn push(&mut self, item: &B) {
        self.items[self.count] = *item;
        self.count += 1;
    }

    fn filled(&self) -> &[B] {
        &self.items[..self.count]
    }

    /// The first `count` places, to be filled.
    fn reserve(&mut self, count: usize) -> &mut [B] {
        self.count = count;
        &mut self.items[..count]
    }
}

impl<B: Bytes> Drop for Buffer<B> {
    fn drop(&mut self) {
        self.items[..self.count].iter_mut().for_each(Zeroize::zeroize);
    }
}

/// Yields the results of one chunk of `input`, and then has `compute` work on the next.
struct Chunked<I, T: Output, F> {
    input: Fuse<I>,
    /// Reads up to the given count of items, and fills the buffer with their results.
    compute: F,
    results: Buffer<T::Bytes>,
    yielded: usize,
    /// While this holds, no result may wait in the buffer.
    may_move: bool,
}

impl<I: Iterator, T: Output, F: Fn(&mut Fuse<I>, usize, &mut Buffer<T::Bytes>)> Chunked<I, T, F> {
    fn new(input: I, compute: F) -> Self {
        let results = Buffer::new();
        Self { input: input.fuse(), compute, results, yielded: 0, may_move: T::IS_SECRET }
    }
}

impl<I, T, F> Iterator for Chunked<I, T, F>
where
    I: Iterator,
    T: Output,
    F: Fn(&mut Fuse<I>, usize, &mut Buffer<T::Bytes>),
{
    type Item = T;

    fn next(&mut self) -> Option<T> {
        if self.yielded == self.results.count {
            let count = if self.may_move { 1 } else { CHUNK };
            (self.compute)(&mut self.input, count, &mut self.results);
            self.yielded = 0;
        }
        scrubbed(|| {
            let Some(place) = self.results.items[..self.results.count].get_mut(self.yielded) else {
                // The caller's place for a result still holds the last one.
                return blank_none(T::blank());
            };
            self.yielded += 1;
            let result = T::from_bytes(*place);
            place.zeroize();
            // An adapter that drops errors has not had its first item yet.
            self.may_move &= !result.is_good();
            Some(result)
        })
    }

    /// Drops the items that it skips unread, so that `skip` does not use up the first result.
    fn nth(&mut self, mut skipped: usize) -> Option<T> {
        while skipped > 0 && self.yielded < self.results.count {
            self.results.items[self.yielded].zeroize();
            (self.yielded, skipped) = (self.yielded + 1, skipped - 1);
        }
        scrubbed(|| self.input.by_ref().take(skipped).for_each(drop));
        self.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let (ready, (least, most)) = (self.results.count - self.yielded, self.input.size_hint());
        (least.saturating_add(ready), most.and_then(|most| most.checked_add(ready)))
    }

    fn collect<B: FromIterator<T>>(mut self) -> B {
        self.may_move = false;
        scrubbed(|| B::from_iter(&mut self))
    }

    fn fold<B, G: FnMut(B, T) -> B>(mut self, start: B, combine: G) -> B {
        self.may_move = false;
        scrubbed(|| self.by_ref().fold(start, combine))
    }
}
