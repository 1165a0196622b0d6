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
//! let clients: Vec<SecretKey<X25519>> = (0..100).map(|_| SecretKey::generate()).collect::<Result<_, _>>()?;
//! let mut peers: Vec<_> = batch::public_keys(&clients).collect();
//! peers[7] = PublicKey::from([0; 32]);
//!
//! let server = SecretKey::generate()?;
//! let results: Vec<_> = batch::diffie_hellman(std::iter::repeat(&server).zip(&peers)).collect();
//! assert!(results[6].is_ok() && matches!(results[7], Err(Error::LowOrder)));
//! # }
//! # Ok::<(), ladderdh::Error>(())
//! ```

use core::borrow::Borrow;
use core::iter::Fuse;

use zeroize::Zeroize;

use crate::arch::scrubbed;
use crate::engine::CHUNK;
use crate::keys::Private;
use crate::sealed::{Bytes, Sealed};
use crate::{Engine, Error, PublicKey, Secret, SharedSecret};

/// The public key of each secret.
pub fn public_keys<'a, S: Secret + 'a>(
    secrets: impl IntoIterator<Item = &'a S>,
) -> impl Iterator<Item = PublicKey<S::Curve>> {
    Engine::auto().public_keys(secrets)
}

/// The shared secret of each pair, or the error that a single exchange would give.
pub fn diffie_hellman<S: Secret, P: Borrow<PublicKey<S::Curve>>>(
    pairs: impl IntoIterator<Item = (S, P)>,
) -> impl Iterator<Item = Result<SharedSecret<S::Curve>, Error>> {
    Engine::auto().diffie_hellman_batch(pairs)
}

pub(crate) fn public_keys_on<'a, S: Secret + 'a>(
    engine: Engine,
    secrets: impl Iterator<Item = &'a S>,
) -> impl Iterator<Item = PublicKey<S::Curve>> {
    Chunked::new(secrets, PublicKey, move |input, publics| {
        let mut secrets = Buffer::new();
        for secret in input.take(CHUNK) {
            secrets.push(secret.secret_bytes(Private(())));
        }
        S::Curve::public_keys(engine, secrets.filled(), publics.reserve(secrets.count));
    })
}

pub(crate) fn diffie_hellman_on<S: Secret, P: Borrow<PublicKey<S::Curve>>>(
    engine: Engine,
    pairs: impl Iterator<Item = (S, P)>,
) -> impl Iterator<Item = Result<SharedSecret<S::Curve>, Error>> {
    let finish = |bytes| SharedSecret(bytes).checked();
    Chunked::new(pairs, finish, move |input, shared| {
        let (mut secrets, mut peers) = (Buffer::new(), Buffer::new());
        scrubbed(|| {
            for (secret, peer) in input.take(CHUNK) {
                secrets.push(secret.secret_bytes(Private(())));
                peers.push(&peer.borrow().0);
            }
        });
        S::Curve::exchange(engine, secrets.filled(), peers.filled(), shared.reserve(secrets.count));
    })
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

/// Yields each result of one chunk of `input` through `finish`, then has `compute` work on the next.
struct Chunked<I, B: Bytes, G, F> {
    input: Fuse<I>,
    finish: G,
    compute: F,
    results: Buffer<B>,
    yielded: usize,
}

impl<I: Iterator, B: Bytes, G, F: Fn(&mut Fuse<I>, &mut Buffer<B>)> Chunked<I, B, G, F> {
    fn new(input: I, finish: G, compute: F) -> Self {
        Self { input: input.fuse(), finish, compute, results: Buffer::new(), yielded: 0 }
    }
}

impl<I: Iterator, B: Bytes, T, G, F> Iterator for Chunked<I, B, G, F>
where
    G: Fn(B) -> T,
    F: Fn(&mut Fuse<I>, &mut Buffer<B>),
{
    type Item = T;

    fn next(&mut self) -> Option<T> {
        if self.yielded == self.results.count {
            (self.compute)(&mut self.input, &mut self.results);
            self.yielded = 0;
        }
        let place = self.results.items[..self.results.count].get_mut(self.yielded)?;
        self.yielded += 1;
        scrubbed(|| {
            let result = (self.finish)(*place);
            place.zeroize();
            Some(result)
        })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let (ready, (least, most)) = (self.results.count - self.yielded, self.input.size_hint());
        (least.saturating_add(ready), most.and_then(|most| most.checked_add(ready)))
    }
}
