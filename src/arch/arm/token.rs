//! The token of radix 2^64.

use crate::arch::{Cpu, TableColumn, U64};

#[derive(Clone, Copy, Debug, Default)]
pub struct Arm64;

impl Cpu for Arm64 {
    type Word = U64;

    #[inline(always)]
    fn splat(self, value: u64) -> U64 {
        U64(value)
    }

    #[inline(always)]
    fn word(self, value: impl Fn(usize) -> u64) -> U64 {
        U64(value(0))
    }

    #[inline(always)]
    fn picker(self, index: U64) -> impl Fn(&TableColumn) -> U64 {
        #[cfg(all(target_feature = "neon", target_endian = "little", not(unoptimized)))]
        return super::neon::picker_for_one_lane(index.0);
        #[cfg(not(all(target_feature = "neon", target_endian = "little", not(unoptimized))))]
        crate::arch::Portable.picker(index)
    }
}
