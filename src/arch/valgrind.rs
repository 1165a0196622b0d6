//! Requests to valgrind's memcheck, for `cargo xtask ct`. Outside valgrind they do nothing.
//!
//! Memcheck reports each branch and each address that depends on undefined memory. With secrets
//! marked as undefined, it reports those that depend on a secret.

use core::sync::atomic::{AtomicBool, Ordering};

use super::valgrind_request::request;

const COUNT_ERRORS: usize = 0x1201;
const MEMCHECK: usize = 0x4d43_0000;
const MAKE_UNDEFINED: usize = MEMCHECK + 1;
const MAKE_DEFINED: usize = MEMCHECK + 2;
const GET_VALIDITY_BITS: usize = MEMCHECK + 8;

static ADX_IS_HIDDEN: AtomicBool = AtomicBool::new(false);

/// Counts `bytes` as secret.
pub fn mark_secret(bytes: &mut [u8]) {
    request([MAKE_UNDEFINED, bytes.as_mut_ptr() as usize, bytes.len(), 0, 0, 0]);
}

/// Returns `value`, no longer counted as secret.
#[inline(always)]
pub fn declassify(mut value: u64) -> u64 {
    request([MAKE_DEFINED, &raw mut value as usize, size_of::<u64>(), 0, 0, 0]);
    value
}

/// Whether any bit of `byte` depends on a secret.
pub fn is_secret(byte: &u8) -> bool {
    let mut undefined = 0u8;
    request([GET_VALIDITY_BITS, &raw const *byte as usize, &raw mut undefined as usize, 1, 0, 0]);
    undefined != 0
}

/// The reports so far, with repeats.
pub fn count_errors() -> usize {
    request([COUNT_ERRORS, 0, 0, 0, 0, 0])
}

/// Makes detection find ADX. Valgrind runs those instructions, but hides them from CPUID.
///
/// # Safety
///
/// The process must be able to run MULX, ADCX and ADOX.
pub unsafe fn assume_adx() {
    ADX_IS_HIDDEN.store(true, Ordering::Relaxed);
}

/// Whether [`assume_adx`] vouches for a token that needs `features`.
pub(super) fn is_assumed(features: &[&str]) -> bool {
    features.contains(&"adx") && ADX_IS_HIDDEN.load(Ordering::Relaxed)
}
