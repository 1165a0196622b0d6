//! The kinds of arithmetic, and which of them this CPU has.

use core::fmt;
use core::str::FromStr;

#[cfg(x86_kernels)]
use crate::arch;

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
    /// Safe Rust, on every CPU.
    Portable,
    /// Assembly in radix 2^64 with MULX. Needs BMI2.
    Mulx,
    /// Assembly in radix 2^64 with MULX, ADCX and ADOX. Needs BMI2 and ADX.
    Adx,
    /// Four lanes of 52-bit products, from doubles. Needs AVX2 and FMA.
    Avx2,
    /// Eight lanes of 52-bit products, from doubles. Needs AVX-512F and VL.
    Avx512,
    /// Four or eight lanes of 52-bit products, from integers. Needs AVX-512F, VL and IFMA.
    Ifma,
}

impl Backend {
    pub(crate) const ALL: [Self; 6] =
        [Self::Portable, Self::Mulx, Self::Adx, Self::Avx2, Self::Avx512, Self::Ifma];

    /// The back ends that this CPU and this build have, in the order above.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|backend| backend.is_available())
    }

    pub(crate) fn is_available(self) -> bool {
        match self {
            Self::Portable => true,
            #[cfg(x86_kernels)]
            Self::Mulx => arch::Mulx::detect().is_some(),
            #[cfg(x86_kernels)]
            Self::Adx => arch::Adx::detect().is_some(),
            #[cfg(x86_vectors)]
            Self::Avx2 => arch::Avx2::detect().is_some(),
            #[cfg(x86_vectors)]
            Self::Avx512 => arch::Avx512::detect().is_some(),
            #[cfg(x86_vectors)]
            Self::Ifma => arch::Ifma::detect().is_some(),
            #[cfg(not(x86_kernels))]
            Self::Mulx | Self::Adx => false,
            #[cfg(not(x86_vectors))]
            Self::Avx2 | Self::Avx512 | Self::Ifma => false,
        }
    }

    /// The keys that a batch handles at once.
    pub(crate) const fn lanes(self) -> usize {
        match self {
            Self::Portable | Self::Mulx | Self::Adx => 1,
            Self::Avx2 => 4,
            Self::Avx512 | Self::Ifma => 8,
        }
    }

    /// Whether secrets pass through floating point.
    pub(crate) const fn uses_doubles(self) -> bool {
        match self {
            Self::Avx2 | Self::Avx512 => true,
            Self::Portable | Self::Mulx | Self::Adx | Self::Ifma => false,
        }
    }

    const fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Mulx => "mulx",
            Self::Adx => "adx",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Ifma => "ifma",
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
