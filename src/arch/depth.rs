//! How deep into the stack each kind of call goes, and so how much is wiped after it. The adapters'
//! figures are here too.
//!
//! Each is fitted, with a margin, to what `cargo xtask wipe` measures. That check fails if a call
//! outgrows its figure.

/// A 32-bit target on bare metal or under a real-time system. Its tasks have a few KB of stack, so a
/// wipe goes hardly deeper than the call did.
pub const IS_MICROCONTROLLER: bool = cfg!(all(
    narrow_multiplier,
    any(
        target_os = "none",
        // These count as Unix.
        target_os = "espidf",
        target_os = "nuttx",
        target_os = "rtems",
        not(any(unix, windows, target_os = "uefi", target_family = "wasm")),
    )
));

/// What saves the registers below the deepest frame of a call that is interrupted. Every wipe adds it.
pub const INTERRUPTION_BYTES: usize = if IS_MICROCONTROLLER && cfg!(target_arch = "arm") {
    // FreeRTOS's task switch on a Cortex-M4F pushes 208 bytes, the exception's frame included.
    224
} else if IS_MICROCONTROLLER || cfg!(target_os = "none") {
    // 32 integer and 32 floating-point registers, and some state.
    512
} else if cfg!(target_arch = "x86_64") {
    // Linux's signal frame with AVX-512 takes 3,632 bytes, below the red zone.
    3840
} else {
    // On AArch64 it takes 4,720.
    4864
};

/// What a scalar multiplication takes besides its field elements: the inversion, the encoding and the
/// frames above the routine. Each page of a wipe slows a cold call, so the usual build has its own figure.
const FRAMES_BYTES: usize = if cfg!(unoptimized) {
    by_target(20 * KIB, 16 * KIB)
} else if IS_MICROCONTROLLER {
    1000
} else if cfg!(all(fully_optimized, x86_kernels, unix, not(sanitized))) {
    2 * KIB
} else {
    5 * KIB
};

/// The bytes of stack for a scalar multiplication that holds so many field `elements` at once, each
/// of `element_bytes` in so many `lanes`. It is compiled in this crate, so this crate's level decides.
pub const fn of_arithmetic(elements: usize, element_bytes: usize, lanes: usize) -> usize {
    // Without the optimiser no two temporaries share a place.
    let factor = match (cfg!(unoptimized), lanes) {
        (false, _) => 1,
        (true, 1) => 4,
        (true, _) => 12,
    };
    FRAMES_BYTES + factor * elements * element_bytes
}

/// The bytes of stack for work that runs other crates' code, or generic code that is compiled in the
/// caller's crate. A profile can set each crate's level apart, and no build flag tells us of it.
#[derive(Clone, Copy)]
pub struct Depth {
    /// Enough if all of it is optimised, at any level.
    pub(super) optimized: usize,
    /// Enough in any case. Where it is more, a [tripwire](super::tripwire) tells which one to wipe.
    pub(super) unoptimized: usize,
}

impl Depth {
    /// Drawing, copying, checking or comparing a few keys, with `getrandom`, `subtle` and `zeroize`.
    pub const KEY_HANDLING: Self =
        Self::always(if cfg!(unoptimized) { 3 * KIB } else { by_target(3 * KIB, KIB) });
    /// A reader of keys, with `base16ct`, `base64ct` and `serde_json`. DER has a guard of its own.
    pub const KEY_TEXT: Self =
        Self::always(if cfg!(unoptimized) { 14 * KIB } else { by_target(6 * KIB, 4 * KIB) });
    /// Parsing DER, or writing a key file, with `der`, `pkcs8` and the like.
    pub const KEY_FILE: Self =
        Self::always(if cfg!(unoptimized) { 32 * KIB } else { by_target(16 * KIB, 8 * KIB) });
    /// `encoding_rs`, whose vector code is deep if it is not optimised.
    pub const TEXT_DECODER: Self = Self::either(2 * KIB, by_target(48 * KIB, 8 * KIB));

    /// The hpke adapter's HKDF, with hpke's key schedule and its AEADs.
    pub const HPKE: Self =
        Self::either(by_target(16 * KIB, 5 * KIB), by_target(96 * KIB, 16 * KIB));
    /// The rustls adapter's ML-KEM, by either library.
    pub const ML_KEM_GENERATE: Self = Self::either(91 * KIB, UNOPTIMIZED_ML_KEM);
    /// As [`ML_KEM_GENERATE`](Self::ML_KEM_GENERATE).
    pub const ML_KEM_ENCAPSULATE: Self = Self::either(67 * KIB, UNOPTIMIZED_ML_KEM);
    /// As [`ML_KEM_GENERATE`](Self::ML_KEM_GENERATE).
    pub const ML_KEM_DECAPSULATE: Self = Self::either(43 * KIB, UNOPTIMIZED_ML_KEM);

    const fn always(bytes: usize) -> Self {
        Self::either(bytes, bytes)
    }

    const fn either(optimized: usize, unoptimized: usize) -> Self {
        Self { optimized, unoptimized }
    }
}

const KIB: usize = 1024;
/// For all three calls, so that the check of the deepest holds for each.
const UNOPTIMIZED_ML_KEM: usize = 192 * KIB;

const fn by_target(usual: usize, on_microcontroller: usize) -> usize {
    if IS_MICROCONTROLLER { on_microcontroller } else { usual }
}
