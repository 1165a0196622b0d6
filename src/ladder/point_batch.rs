//! The scalars and points of a run of keys, as plain integers.

use crate::arch::unroll::{array, inlined, word};
use crate::arch::{Cpu, Mask, TableColumn, Word};
use crate::field::{FieldElement, Loose};
use crate::point::weierstrass::Jacobian;
use crate::uint::{MAX_WORDS, Uint};

/// One entry per key in each slice.
///
/// A routine reads the scalars, and for a variable base the affine `x` and `y`. It leaves a
/// projective result in `x`, `y` and `z`. Montgomery curves have no use for `y`.
pub struct PointBatch<'a> {
    pub scalars: &'a mut [Uint],
    pub x: &'a mut [Uint],
    pub y: &'a mut [Uint],
    pub z: &'a mut [Uint],
    /// What a comb reads in place of the base point's table.
    pub peer_table: Option<&'a [TableColumn]>,
    /// Whether `y` is made affine too.
    pub wants_y: bool,
}

impl<'a> PointBatch<'a> {
    /// As many keys as a quarter of `room`.
    #[inline(always)]
    pub fn within(room: &'a mut [Uint]) -> Self {
        let count = room.len() / 4;
        let (first, second) = room.split_at_mut(2 * count);
        let ((scalars, x), (y, z)) = (first.split_at_mut(count), second.split_at_mut(count));
        Self { scalars, x, y, z, peer_table: None, wants_y: true }
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.scalars.len()
    }

    /// Up to `count` keys, from `start`.
    #[inline]
    pub fn part(&mut self, start: usize, count: usize) -> PointBatch<'_> {
        let end = self.count().min(start + count);
        PointBatch {
            scalars: &mut self.scalars[start..end],
            x: &mut self.x[start..end],
            y: &mut self.y[start..end],
            z: &mut self.z[start..end],
            peer_table: self.peer_table,
            wants_y: self.wants_y,
        }
    }

    /// The `count` bits at `position` of each lane's scalar.
    #[inline(always)]
    pub fn scalar_bits<C: Cpu>(&self, cpu: C, position: usize, count: usize) -> C::Word {
        let (low, shift) = ((position / 64).min(MAX_WORDS - 1), position % 64);
        let words = inlined!(
            |i: usize| word!(cpu, lane => cpu.bits(&in_lane(self.scalars, lane).0, 64 * i, 64))
        );
        let above = words((low + 1).min(MAX_WORDS - 1)).shl(1).shl(63 - shift);
        (words(low).shr(shift) | above).low_bits(count)
    }

    /// The same for `KEYS` keys, each in an equal share of the lanes.
    #[inline(always)]
    pub fn spread_bits<C: Cpu, const KEYS: usize>(
        &self,
        cpu: C,
        position: usize,
        count: usize,
    ) -> C::Word {
        let values: [u64; KEYS] = array!(key => cpu.bits(&self.scalars[key].0, position, count));
        if const { KEYS == 1 } {
            cpu.splat(values[0])
        } else {
            word!(cpu, lane => values[lane * KEYS / C::Word::LANES])
        }
    }

    /// Whether each of those keys' bit at `position` differs from the one above it.
    #[inline(always)]
    pub fn bit_changed<C: Cpu, const KEYS: usize>(&self, cpu: C, position: usize) -> Mask<C::Word> {
        let bits = self.spread_bits::<C, KEYS>(cpu, position, 2);
        Mask::from_bit(bits ^ bits.shr(1))
    }

    #[inline(always)]
    pub fn load_x<F: FieldElement>(&self, cpu: F::Cpu) -> F {
        F::load(cpu, self.x)
    }

    #[inline(always)]
    pub fn load_y<F: FieldElement>(&self, cpu: F::Cpu) -> F {
        F::load(cpu, self.y)
    }

    #[inline(always)]
    pub fn store<F: FieldElement, C>(&mut self, point: &Jacobian<F, C>) {
        point.x.cpu().enter(inlined!(|| {
            point.x.store(self.x);
            point.y.tight().store(self.y);
            point.z.tight().store(self.z);
        }));
    }
}

/// Lanes past the last key repeat it.
#[inline(always)]
fn in_lane(values: &[Uint], lane: usize) -> &Uint {
    &values[lane.min(values.len() - 1)]
}

/// Room on the heap, wiped on drop.
#[cfg(feature = "alloc")]
pub struct Scratch<T: Copy>(alloc::vec::Vec<T>);

#[cfg(feature = "alloc")]
impl<T: Copy> Scratch<T> {
    pub fn from_fn(count: usize, item: impl FnMut(usize) -> T) -> Self {
        // A range tells its exact length, so the vector never moves.
        Self((0..count).map(item).collect())
    }

    #[inline(never)]
    pub fn filled(count: usize, item: &T) -> Self {
        let mut items = alloc::vec::Vec::with_capacity(count);
        // Unable to see the item, the compiler does not unroll the loop.
        while items.len() < count {
            items.push(*core::hint::black_box(item));
        }
        Self(items)
    }
}

#[cfg(feature = "alloc")]
impl<T: Copy> core::ops::Deref for Scratch<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

#[cfg(feature = "alloc")]
impl<T: Copy> core::ops::DerefMut for Scratch<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

#[cfg(feature = "alloc")]
impl<T: Copy> Drop for Scratch<T> {
    /// `Zeroize` would write it a byte at a time.
    fn drop(&mut self) {
        self.0.clear();
        let room = self.0.spare_capacity_mut();
        room.fill_with(core::mem::MaybeUninit::zeroed);
        zeroize::optimization_barrier(room);
    }
}
