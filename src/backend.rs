//! The kinds of arithmetic, and which of them this CPU has.

use core::fmt;
use core::str::FromStr;

#[cfg(x86_kernels)]
use crate::arch::{self, Detect};

macro_rules! backend {
    (@ integers) => { false };
    (@ doubles) => { true };
    ($($(#[$doc:meta])* $variant:ident $name:literal $lanes:literal $numbers:ident;)*) => {
        /// A kind of arithmetic. It displays and parses as its name in lower case.
        ///
        /// ```
        /// use ladderdh::Backend;
        ///
        /// assert_eq!("avx2".parse(), Ok(Backend::Avx2));
        /// assert_eq!(Backend::available().next(), Some(Backend::Portable));
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Backend {
            $($(#[$doc])* $variant,)*
        }

        impl Backend {
            pub(crate) const ALL: [Self; [$($name),*].len()] = [$(Self::$variant),*];

            const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// The keys that a batch handles at once.
            pub(crate) const fn lanes(self) -> usize {
                match self { $(Self::$variant => $lanes,)* }
            }

            /// Whether secrets pass through floating point.
            pub(crate) const fn uses_doubles(self) -> bool {
                match self { $(Self::$variant => backend!(@ $numbers),)* }
            }
        }
    };
}

with_backends!(backend);

impl Backend {
    /// The back ends that this CPU and this build have, in the order above.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|backend| backend.is_available())
    }

    /// Whether a twin on plain arrays stands in for it, in our own test builds.
    #[cfg(feature = "__internals")]
    #[doc(hidden)]
    pub fn is_emulated(self) -> bool {
        cfg!(all(twins, x86_kernels))
            && matches!(self, Self::Avx512 | Self::Ifma)
            && !self.is_available()
    }

    pub(crate) fn is_available(self) -> bool {
        match self {
            Self::Portable => true,
            #[cfg(x86_kernels)]
            Self::Mulx => arch::Mulx::detect().is_some(),
            #[cfg(x86_kernels)]
            Self::Adx => arch::Adx::detect().is_some(),
            #[cfg(all(x86_kernels, target_feature = "sse2"))]
            Self::Avx2 => arch::Avx2::detect().is_some(),
            #[cfg(all(x86_kernels, target_feature = "sse2"))]
            Self::Avx512 => arch::Avx512::detect().is_some(),
            #[cfg(all(x86_kernels, target_feature = "sse2"))]
            Self::Ifma => arch::Ifma::detect().is_some(),
            Self::Arm64 => cfg!(arm_kernels),
            Self::Neon => cfg!(all(arm_kernels, target_feature = "neon", target_endian = "little")),
            #[cfg(not(x86_kernels))]
            Self::Mulx | Self::Adx => false,
            #[cfg(not(all(x86_kernels, target_feature = "sse2")))]
            Self::Avx2 | Self::Avx512 | Self::Ifma => false,
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Letter case does not matter.
impl FromStr for Backend {
    type Err = ParseBackendError;

    fn from_str(name: &str) -> Result<Self, ParseBackendError> {
        let mut all = Self::ALL.into_iter();
        all.find(|backend| backend.name().eq_ignore_ascii_case(name)).ok_or(ParseBackendError)
    }
}

/// The text is not the name of a [`Backend`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseBackendError;

impl fmt::Display for ParseBackendError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "unknown back end: expected one of {}", Backend::ALL[0])?;
        Backend::ALL[1..].iter().try_for_each(|backend| write!(f, ", {backend}"))
    }
}

impl core::error::Error for ParseBackendError {}
