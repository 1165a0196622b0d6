//! Byte arrays of any length, for code that is generic over the curve.

use core::hash::Hash;

use zeroize::Zeroize;

/// A byte array.
pub trait Bytes:
    Copy
    + Eq
    + Hash
    + AsRef<[u8]>
    + AsMut<[u8]>
    + Zeroize
    + Send
    + Sync
    + Unpin
    + core::panic::UnwindSafe
    + core::panic::RefUnwindSafe
    + 'static
{
    const ZERO: Self;

    /// The start of `bytes`, which are at least as long.
    fn at_start_of(bytes: &[u8]) -> &Self;
}

impl<const LEN: usize> Bytes for [u8; LEN] {
    const ZERO: Self = [0; LEN];

    fn at_start_of(bytes: &[u8]) -> &Self {
        bytes.first_chunk().expect("the bytes are long enough")
    }
}
