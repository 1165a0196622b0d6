//! Where a secret's bytes live.

use core::ops::{Deref, DerefMut};

use super::bytes::Bytes;
use crate::arch::{Depth, with_wipe};

/// Bytes that are written in place and wiped on drop. With `alloc` they are on the heap, so a move
/// copies only a pointer.
///
/// Whatever reads or writes them must run under a guard, which wipes the registers and the stack.
pub struct Held<B: Bytes>(Place<B>);

// Only `std` can unwind, so a program that does has an allocator.
#[cfg(any(feature = "alloc", all(feature = "__heap_if_unwinding", panic = "unwind")))]
type Place<B> = alloc::boxed::Box<B>;
#[cfg(not(any(feature = "alloc", all(feature = "__heap_if_unwinding", panic = "unwind"))))]
type Place<B> = B;

/// Runs `work`, which only makes secrets by calls that wipe behind them, and moves them. Without `alloc`
/// each move leaves a copy, which this wipes.
#[inline(always)]
pub fn moving<R>(work: impl FnOnce() -> R) -> R {
    if cfg!(feature = "alloc") { work() } else { with_wipe(Depth::KEY_HANDLING, work) }
}

impl<B: Bytes> Held<B> {
    pub fn zeros() -> Self {
        #[allow(clippy::useless_conversion, reason = "with `alloc` it makes the box")]
        // Seeing zeros, the compiler would call `calloc`, which glibc serves on its slow path.
        Self(core::hint::black_box(B::ZERO).into())
    }

    /// `bytes`, and then zeros.
    pub fn copy_of(bytes: &[u8]) -> Self {
        let mut held = Self::zeros();
        held.as_mut()[..bytes.len()].copy_from_slice(bytes);
        held
    }
}

impl<B: Bytes> Deref for Held<B> {
    type Target = B;

    fn deref(&self) -> &B {
        &self.0
    }
}

impl<B: Bytes> DerefMut for Held<B> {
    fn deref_mut(&mut self) -> &mut B {
        &mut self.0
    }
}

impl<B: Bytes> AsMut<[u8]> for Held<B> {
    fn as_mut(&mut self) -> &mut [u8] {
        B::as_mut(self)
    }
}

impl<B: Bytes> Drop for Held<B> {
    fn drop(&mut self) {
        B::zeroize(self);
    }
}
