//! A curve as a value, and the names that it goes by.

use core::fmt;
use core::str::FromStr;

macro_rules! curve_id {
    (@public_len montgomery $len:literal) => { $len };
    (@public_len weierstrass $len:literal) => { 2 * $len + 1 };
    ($($module:ident $feature:literal $curve:ident $name:literal $shape:ident $len:literal;)*) => {
        /// A curve chosen at run time. Every variant exists, whether or not the build has the curve.
        ///
        /// It is displayed as the curve's [`NAME`](crate::Curve::NAME). It is parsed from that or
        /// another usual name, in any letter case.
        ///
        /// ```
        /// use ladderdh::CurveId;
        ///
        /// for name in ["P-256", "p256", "secp256r1", "prime256v1", "nistp256"] {
        ///     assert_eq!(name.parse(), Ok(CurveId::P256));
        /// }
        /// assert_eq!(CurveId::P256.to_string(), "P-256");
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum CurveId {
            $(
                #[doc = concat!($name, ", with the feature `", $feature, "`.")]
                $curve,
            )*
        }

        impl CurveId {
            pub(crate) const ALL: &[Self] = &[$(Self::$curve),*];

            pub(crate) const fn name(self) -> &'static str {
                match self { $(Self::$curve => $name,)* }
            }

            pub(crate) const fn feature(self) -> &'static str {
                match self { $(Self::$curve => $feature,)* }
            }

            /// Also that of a shared secret, and of one coordinate.
            pub(crate) const fn secret_len(self) -> usize {
                match self { $(Self::$curve => $len,)* }
            }

            pub(crate) const fn public_len(self) -> usize {
                match self { $(Self::$curve => curve_id!(@public_len $shape $len),)* }
            }
        }

        pub const LONGEST_SECRET: usize = greatest(&[$(CurveId::$curve.secret_len()),*]);
        pub const LONGEST_SHARED: usize = greatest(&[$(CurveId::$curve.stored_shared_len()),*]);
        pub const LONGEST_PUBLIC: usize = greatest(&[$(CurveId::$curve.public_len()),*]);
    };
}

with_curves!(curve_id);

const fn greatest(numbers: &[usize]) -> usize {
    match *numbers {
        [] => 0,
        [first, ref rest @ ..] if first < greatest(rest) => greatest(rest),
        [first, ..] => first,
    }
}

impl CurveId {
    /// Whether its keys are those of SEC 1.
    pub(crate) const fn is_sec1(self) -> bool {
        self.public_len() != self.secret_len()
    }

    /// On secp256k1 a shared secret is kept as an uncompressed point, and then a compressed one.
    pub(crate) const fn stored_shared_len(self) -> usize {
        self.secret_len() + if matches!(self, Self::Secp256k1) { self.public_len() + 1 } else { 0 }
    }

    fn is_called(self, name: &str) -> bool {
        let is_letter = |letter: char| !letter.is_ascii_digit();
        let number = self.name().trim_start_matches(is_letter).trim_end_matches("k1");
        let is_spelled = |prefix: &str, suffix: &str| {
            let letters = name.bytes().filter(|byte| !b"-_ ".contains(byte));
            let spelling = [prefix, number, suffix].into_iter().flat_map(str::bytes);
            letters.map(|letter| letter.to_ascii_lowercase()).eq(spelling)
        };
        if self == Self::Secp256k1 {
            return is_spelled("secp", "k1") || is_spelled("k", "") || is_spelled("p", "k");
        }
        if !self.is_sec1() {
            return is_spelled("x", "") || is_spelled("curve", "");
        }
        is_spelled("p", "")
            || is_spelled("nistp", "")
            || is_spelled("secp", "r1")
            // ANSI X9.62 names only these two.
            || matches!(self, Self::P192 | Self::P256) && is_spelled("prime", "v1")
    }
}

impl fmt::Display for CurveId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for CurveId {
    type Err = ParseCurveIdError;

    fn from_str(name: &str) -> Result<Self, ParseCurveIdError> {
        Self::ALL.iter().copied().find(|curve| curve.is_called(name)).ok_or(ParseCurveIdError)
    }
}

/// The text is not the name of a [`CurveId`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseCurveIdError;

impl fmt::Display for ParseCurveIdError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "unknown curve: expected one of {}", CurveId::ALL[0])?;
        CurveId::ALL[1..].iter().try_for_each(|curve| write!(f, ", {curve}"))
    }
}

impl core::error::Error for ParseCurveIdError {}
