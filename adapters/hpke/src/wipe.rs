//! Wipes behind the calls that hash or copy a secret.

/// As deep as HKDF, hpke's key schedule and its AEADs go. `ladderdh` wipes behind its own calls.
const STACK_BYTES: usize = if cfg!(debug_assertions) { 96 * 1024 } else { 16 * 1024 };

/// Runs `work` out of line, and then wipes the stack and the registers that it used.
#[inline(always)]
pub fn wiped<R>(work: impl FnOnce() -> R) -> R {
    ladderdh::__wiped(STACK_BYTES, work)
}
