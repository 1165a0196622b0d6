//! The `Any…` keys find their curve in a file, and write what their twins write.

use ladderdh::FormatError::*;
use ladderdh::{AnyPublicKey, AnySecretKey, Curve, P256, P384, X25519};

use crate::samples::*;

test_curves!(all: the_file_names_the_curve, the_writers_equal_their_twins);

fn the_file_names_the_curve<C: Curve>() {
    for sample in samples::<C>() {
        let read = |file: &[u8]| match sample.is_secret {
            true => AnySecretKey::parse(file).map(|key| (key.curve(), key.as_bytes().to_vec())),
            false => AnyPublicKey::parse(file).map(|key| (key.curve(), key.as_bytes().to_vec())),
        };
        if sample.is_typed() {
            let expected = Ok((C::ID, sample.read::<C>(&sample.bytes).unwrap()));
            assert_eq!(read(&sample.bytes), expected);
            assert_eq!(read(base64url(&sample.bytes).as_bytes()), expected);
        } else {
            assert_eq!(read(&sample.bytes), Err(Bare.into()));
        }
    }
}

fn the_writers_equal_their_twins<C: Curve>() {
    macro_rules! check {
        ($any:ident, $typed:expr) => {
            let (any, typed) = ($any::from($typed), $typed);
            assert_eq!(any.to_der(), typed.to_der());
            assert_eq!(any.to_pem(), typed.to_pem());
            assert_eq!(any.to_jwk(), typed.to_jwk());
            assert_eq!((any.to_hex(), any.to_base64()), (typed.to_hex(), typed.to_base64()));
            assert_eq!($any::from_hex(C::ID, &any.to_hex()).unwrap().as_bytes(), any.as_bytes());
            assert_eq!(
                $any::from_base64(C::ID, &any.to_base64()).unwrap().as_bytes(),
                any.as_bytes()
            );
        };
    }
    check!(AnySecretKey, secret::<C>(0));
    check!(AnyPublicKey, public::<C>(0));
}

#[test]
fn a_file_must_name_one_curve_of_ours() {
    let error = |file: &[u8]| AnySecretKey::parse(file).unwrap_err();
    let (key, point) = (secret::<P256>(0), public::<P256>(0));
    assert_eq!(error(&sec1(key.as_bytes(), None, Some(point.as_bytes()))), UnnamedCurve.into());

    let inner = tlv(4, &[&sec1(key.as_bytes(), Some(&curve_oid::<P256>()), None)]);
    let two_names = sequence(&[&[2, 1, 0], &algorithm::<P384>(), &inner]);
    assert_eq!(
        error(&two_names),
        OtherAlgorithm { expected: "P-384", found: Some("P-256") }.into()
    );

    let ed25519 = secret::<X25519>(0).to_jwk().unwrap().replace("X25519", "Ed25519");
    assert_eq!(
        error(ed25519.as_bytes()).to_string(),
        "found a key for Ed25519, not for any supported curve"
    );
    assert_eq!(error(point.to_pem().unwrap().as_bytes()), ExpectedSecret.into());
}
