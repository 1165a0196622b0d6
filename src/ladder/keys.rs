//! The scalars and points of a run of keys, as plain integers.

use zeroize::Zeroize;

use crate::arch::Cpu;
use crate::arch::unroll::{inlined, word};
use crate::curve::{Digit, Digits};
use crate::field::FieldElement;
use crate::uint::Uint;

/// One entry per key in each slice.
///
/// A routine reads the scalars, and for a variable base the affine `x` and `y`. It leaves a
/// projective result in `x`, `y` and `z`. Montgomery curves have no use for `y`.
pub struct Keys<'a> {
    pub scalars: &'a mut [Uint],
    pub x: &'a mut [Uint],
    pub y: &'a mut [Uint],
    pub z: &'a mut [Uint],
    /// The entries that a comb reads in place of the base point's.
    pub peer_table: Option<&'a [u64]>,
}

impl Keys<'_> {
    pub fn count(&self) -> usize {
        self.scalars.len()
    }

    /// Up to `count` keys, from `start`.
    pub fn part(&mut self, start: usize, count: usize) -> Keys<'_> {
        let end = self.count().min(start + count);
        Keys {
            scalars: &mut self.scalars[start..end],
            x: &mut self.x[start..end],
            y: &mut self.y[start..end],
            z: &mut self.z[start..end],
            peer_table: self.peer_table,
        }
    }

    /// The `count` bits at `position` of each lane's scalar.
    #[inline(always)]
    pub fn scalar_bits<C: Cpu>(&self, cpu: C, position: usize, count: usize) -> C::Word {
        word!(cpu, lane => in_lane(self.scalars, lane).bits(position, count))
    }

    /// Digit `i` of each lane's scalar.
    #[inline(always)]
    pub fn digit<C: Cpu>(&self, cpu: C, digits: Digits, i: usize) -> Digit<C::Word> {
        digits.digit(word!(cpu, lane => digits.bits(in_lane(self.scalars, lane), i)))
    }

    #[inline(always)]
    pub fn load_x<F: FieldElement>(&self, cpu: F::Cpu) -> F {
        F::load(cpu, inlined!(|lane: usize| in_lane(self.x, lane)))
    }

    #[inline(always)]
    pub fn load_y<F: FieldElement>(&self, cpu: F::Cpu) -> F {
        F::load(cpu, inlined!(|lane: usize| in_lane(self.y, lane)))
    }
}

/// Lanes past the last key repeat it.
#[inline(always)]
fn in_lane(values: &[Uint], lane: usize) -> &Uint {
    &values[lane.min(values.len() - 1)]
}

/// Room for up to `MAX` [`Keys`], wiped on drop.
pub struct Workspace<const MAX: usize>([[Uint; MAX]; 4]);

impl<const MAX: usize> Default for Workspace<MAX> {
    #[inline(always)]
    fn default() -> Self {
        const { Self([[Uint::ZERO; MAX]; 4]) }
    }
}

impl<const MAX: usize> Workspace<MAX> {
    pub fn keys(&mut self, count: usize) -> Keys<'_> {
        let [scalars, x, y, z] = self.0.each_mut().map(|values| &mut values[..count]);
        Keys { scalars, x, y, z, peer_table: None }
    }
}

impl<const MAX: usize> Drop for Workspace<MAX> {
    fn drop(&mut self) {
        self.0.zeroize();
    }
}
