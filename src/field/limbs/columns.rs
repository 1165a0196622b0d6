//! What every product by columns needs.

use crate::arch::{Limb, reread};

/// If `live` words would crowd the registers, makes the next products read `limbs` from memory.
#[inline(always)]
pub fn from_memory<W: Limb, const N: usize>(limbs: &[W; N], live: usize) -> &[W; N] {
    if live + 4 > W::REGISTERS { reread(limbs) } else { limbs }
}

/// Whether column `k` has a product with `a[i]`. A square has only those off the diagonal, once each.
pub const fn in_column<const N: usize, const SQUARE: bool>(i: usize, k: usize) -> bool {
    i < N && i <= k && k - i < N && !(SQUARE && 2 * i >= k)
}
