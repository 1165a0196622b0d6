//! The iterator behind every batch.

use core::iter::Fuse;

use zeroize::Zeroize;

use super::curve::{Bytes, Curve};
use super::keys::{PublicKey, SharedSecret};
use crate::arch::{over_blank, scrubbed};
use crate::engine::CHUNK;
use crate::error::Error;

/// What a batch yields.
pub trait Output: Sized {
    /// The form in which it waits in the batch.
    type Bytes: Bytes;
    const IS_SECRET: bool;
    /// How many are computed together.
    const PER_CHUNK: usize = CHUNK;

    fn from_bytes(bytes: &Self::Bytes) -> Self;
    fn is_good(&self) -> bool;
    /// A value without a secret that fills as many bytes as any other.
    fn blank() -> Self;
}

impl<C: Curve> Output for PublicKey<C> {
    type Bytes = C::PublicBytes;
    const IS_SECRET: bool = false;

    fn from_bytes(bytes: &Self::Bytes) -> Self {
        Self(*bytes)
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

    fn from_bytes(bytes: &Self::Bytes) -> Self {
        SharedSecret(*bytes).checked()
    }

    fn is_good(&self) -> bool {
        self.is_ok()
    }

    fn blank() -> Self {
        Ok(SharedSecret(Bytes::ZERO))
    }
}

/// Up to a chunk of byte arrays, wiped on drop.
pub struct Buffer<B: Bytes> {
    items: [B; CHUNK],
    pub count: usize,
}

impl<B: Bytes> Buffer<B> {
    pub fn new() -> Self {
        Self { items: [B::ZERO; CHUNK], count: 0 }
    }

    pub fn push(&mut self, item: &B) {
        self.items[self.count] = *item;
        self.count += 1;
    }

    pub fn filled(&self) -> &[B] {
        &self.items[..self.count]
    }

    /// The first `count` places, to be filled.
    pub fn reserve(&mut self, count: usize) -> &mut [B] {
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
pub struct Chunked<I, T: Output, F> {
    input: Fuse<I>,
    /// Reads up to the given count of items, and fills the buffer with their results.
    compute: F,
    results: Buffer<T::Bytes>,
    yielded: usize,
    /// While this holds, no result may wait in the buffer.
    may_move: bool,
}

impl<I: Iterator, T: Output, F: Fn(&mut Fuse<I>, usize, &mut Buffer<T::Bytes>)> Chunked<I, T, F> {
    pub fn new(input: I, compute: F) -> Self {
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
            let count = if self.may_move { 1 } else { T::PER_CHUNK };
            (self.compute)(&mut self.input, count, &mut self.results);
            self.yielded = 0;
        }
        scrubbed(|| {
            let Some(place) = self.results.items[..self.results.count].get_mut(self.yielded) else {
                // The caller's place for a result still holds the last one.
                return over_blank(Some(T::blank()), || None);
            };
            self.yielded += 1;
            let result = T::from_bytes(place);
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
