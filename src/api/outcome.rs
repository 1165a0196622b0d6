//! Brings a result out of its guard.
//!
//! A `Result` has padding, and room that only its other variants use. One that is built under a guard
//! keeps there what the stack held before, such as digits of a secret, and a move would carry those out.

use core::hint::black_box;

use crate::arch::{Depth, below, with_wipe};
#[cfg(feature = "formats")]
use crate::error::FormatError;
use crate::error::{Error, PointError};

/// [`with_wipe`] for `work` that can fail.
#[inline(always)]
pub fn try_with_wipe<T>(depth: Depth, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    with_wipe(depth, || {
        let outcome = below(work);
        // Or the compiler would see that this changes nothing, and let `work` write the result in place.
        black_box(&outcome);
        match outcome {
            Ok(value) => Ok(value),
            Err(ref error) => {
                // For the frame of `rebuilt`.
                with_wipe(Depth::KEY_HANDLING, || ());
                Err(rebuilt(error))
            }
        }
    })
}

/// `$value` anew, from the fields that its variant has.
macro_rules! by_field {
    ($value:expr, $enum:ident: $($variant:ident $({ $($field:ident)* })?)*; $($other:tt)*) => {
        match *$value {
            $($enum::$variant { $($($field),*)? } => $enum::$variant { $($($field: black_box($field)),*)? },)*
            $($other)*
        }
    };
}

#[inline(never)]
fn rebuilt(error: &Error) -> Error {
    by_field! { error, Error:
        Length { curve kind expected found allows_compressed read_as_base64 }
        CurveMismatch { expected found } LowOrder SecretOutOfRange Rng;
        Error::InvalidPoint(ref error) => Error::InvalidPoint(by_field! { error, PointError:
            Infinity Compressed CoordinateOutOfRange NotOnCurve NoSuchX;
            PointError::Prefix(prefix) => PointError::Prefix(black_box(prefix)),
        }),
        Error::BackendUnavailable(backend) => Error::BackendUnavailable(black_box(backend)),
        Error::CurveUnavailable(curve) => Error::CurveUnavailable(black_box(curve)),
        #[cfg(feature = "formats")]
        Error::Format(ref error) => Error::Format(by_field! { error, FormatError:
            Truncated { format } Malformed { format problem } OtherContent { found } NoIdentifier { curve format }
            Empty TooLarge Unrecognized Encrypted ExplicitParameters UnnamedCurve ExpectedSecret ExpectedPublic
            PublicKeyMismatch SeveralKeys Bare OtherJson;
            FormatError::OtherAlgorithm { expected, found } => {
                FormatError::OtherAlgorithm { expected, found: found.map(black_box) }
            }
        }),
    }
}
