//! Tables as they lie in memory, and how one lane reads them.

use super::barrier::opaque;
use super::unroll::{array, inlined, paste_each};

/// The same word of sixteen entries. Each 32 bytes hold the low halves of four entries and then their
/// high halves, so that a vector picks among them by a permute that stays within 128 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(64))]
pub struct TableColumn(pub [u64; 16]);

impl TableColumn {
    pub const ENTRIES: usize = 16;

    /// Writes the word of a public `entry`, which was zero.
    pub fn set(&mut self, entry: usize, word: u64) {
        let (low, shift) = (entry / 4 * 4 + entry / 2 % 2, entry % 2 * 32);
        self.0[low] |= word << 32 >> 32 << shift;
        self.0[low + 2] |= word >> 32 << shift;
    }

    /// Asks for both its cache lines.
    #[inline(always)]
    pub fn prefetch(_column: *const Self) {
        #[cfg(x86_kernels)]
        // SAFETY: a prefetch changes nothing that a program can see, and never faults.
        unsafe {
            core::arch::asm!(
                "prefetcht0 [{0}]", "prefetcht0 [{0} + 64]",
                in(reg) _column, options(nostack, readonly, preserves_flags),
            );
        }
    }

    /// [`Cpu::picker`](super::Cpu::picker) for one lane.
    #[inline(always)]
    pub fn picker(index: u64) -> impl Fn(&Self) -> u64 + Copy {
        let spread = inlined!(|bit: u64| opaque(bit & 1).wrapping_neg());
        let (half, pair) = (spread(index) ^ u64::from(u32::MAX), 1u32 << (index as u32 >> 1 & 7));
        let masks: [u64; 8] = array!(i => opaque(spread(u64::from(pair >> i))));
        inlined!(move |column: &Self| {
            let (mut low, mut high) = (0, 0);
            paste_each!(i in 8 => {
                low |= column.0[i / 2 * 4 + i % 2] & masks[i];
                high |= column.0[i / 2 * 4 + i % 2 + 2] & masks[i];
            });
            let (low, high) = (low & half, high & half);
            (low | low << 32) >> 32 | (high | high >> 32) << 32
        })
    }
}
