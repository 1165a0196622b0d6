//! `from_pem`, `from_der` and `from_jwk` each read one format.

use ladderdh::FormatError::*;
use ladderdh::{AnyPublicKey, AnySecretKey, Curve, Error, PublicKey, SecretKey, X41417};

use crate::samples::*;

test_curves!(all: only_their_own_format);
test_curves!(der: the_curve_and_the_half_are_checked, the_limit_holds);

const FORMATS: [Format; 3] = [Format::Der, Format::Pem, Format::Jwk];

macro_rules! read {
    ($key:ty, $format:expr, $file:expr) => {
        match $format {
            Format::Der => <$key>::from_der($file),
            Format::Pem => <$key>::from_pem(&String::from_utf8_lossy($file)),
            _ => <$key>::from_jwk(&String::from_utf8_lossy($file)),
        }
        .map(|key| key.as_bytes().to_vec())
    };
}

fn strictly<C: Curve>(format: Format, is_secret: bool, file: &[u8]) -> Result<Vec<u8>, Error> {
    if is_secret { read!(SecretKey<C>, format, file) } else { read!(PublicKey<C>, format, file) }
}

fn only_their_own_format<C: Curve>() {
    for sample in samples::<C>() {
        for format in FORMATS {
            let file = &sample.bytes;
            let key = strictly::<C>(format, sample.is_secret, file);
            if format == sample.format {
                assert_eq!(key, Ok(sample.read::<C>(file).unwrap()));
            } else {
                assert!(matches!(key, Err(Error::Format(Malformed { .. }))), "{format:?}: {key:?}");
            }
            let any = match sample.is_secret {
                true => read!(AnySecretKey, format, file),
                false => read!(AnyPublicKey, format, file),
            };
            assert_eq!(any, key);
        }
    }
}

fn the_curve_and_the_half_are_checked<C: Curve>() {
    for Sample { format, is_secret, bytes } in samples::<C>().into_iter().filter(Sample::is_typed) {
        let half = if is_secret { ExpectedPublic } else { ExpectedSecret };
        assert_eq!(strictly::<C>(format, !is_secret, &bytes), Err(half.into()));
        let curve = OtherAlgorithm { expected: "X41417", found: Some(C::NAME) };
        assert_eq!(strictly::<X41417>(format, is_secret, &bytes), Err(curve.into()));
    }
}

fn the_limit_holds<C: Curve>() {
    for format in FORMATS {
        assert_eq!(strictly::<C>(format, true, b""), Err(Empty.into()));
        assert_eq!(strictly::<C>(format, true, &[b'0'; 64 * 1024 + 1]), Err(TooLarge.into()));
    }
}
