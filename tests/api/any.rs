//! Curves chosen at run time.

use ladderdh::{AnyEphemeralSecret, AnyPublicKey, AnySecretKey, AnySharedSecret, CurveId};
use ladderdh::{Curve, EphemeralSecret, Error, NistCurve, PublicKey, SecretKey, SharedSecret};
use subtle::ConstantTimeEq;

use crate::cases::secrets;

pub fn any_keys_equal_their_twins<C: Curve>() {
    let [secret, other] = <[_; 2]>::try_from(secrets::<C>(2)).unwrap();
    let (public, peer) = (secret.public_key(), other.public_key());
    let shared = secret.diffie_hellman(&peer).unwrap();
    let fill = |bytes: &mut [u8]| bytes.copy_from_slice(secret.as_bytes());
    let any_peer = AnyPublicKey::from_bytes(C::ID, peer.as_bytes()).unwrap();
    assert_eq!((any_peer.curve(), any_peer.as_bytes()), (C::ID, peer.as_bytes()));

    for any in [
        AnySecretKey::from_bytes(C::ID, secret.as_bytes()).unwrap(),
        AnySecretKey::generate_with(C::ID, fill).unwrap(),
        secret.clone().into(),
    ] {
        assert_eq!((any.curve(), any.as_bytes()), (C::ID, secret.as_bytes()));
        assert_eq!(any.public_key().try_into(), Ok(public));
        assert_eq!(format!("{any:?}"), format!("AnySecretKey({}, ..)", C::NAME));
        let any_shared = any.diffie_hellman(&any_peer).unwrap();
        assert_eq!(format!("{any_shared:?}"), format!("AnySharedSecret({}, ..)", C::NAME));
        assert!(bool::from(any_shared.ct_eq(&AnySharedSecret::from(shared.clone()))));
        assert_eq!(SharedSecret::<C>::try_from(any_shared).unwrap().as_bytes(), shared.as_bytes());
        assert_eq!(SecretKey::<C>::try_from(any).unwrap().as_bytes(), secret.as_bytes());
    }

    let any = AnyEphemeralSecret::generate_with(C::ID, fill).unwrap();
    assert_eq!(format!("{any:?}"), format!("AnyEphemeralSecret({}, ..)", C::NAME));
    let any = AnyEphemeralSecret::from(EphemeralSecret::<C>::try_from(any).unwrap());
    assert_eq!(any.public_key(), public.into());
    assert_eq!(any.diffie_hellman(&any_peer).unwrap().as_bytes(), shared.as_bytes());

    assert_eq!(AnyEphemeralSecret::try_generate_with(C::ID, |_| Err(())).unwrap_err(), Error::Rng);
    assert_eq!(AnySecretKey::from_bytes(C::ID, &[1]).err(), SecretKey::<C>::from_bytes(&[1]).err());
    assert_eq!(AnyPublicKey::from_bytes(C::ID, &[1]).err(), PublicKey::<C>::from_bytes(&[1]).err());
}

pub fn any_keys_keep_to_their_curve<C: Curve>() {
    let ours = AnySecretKey::generate_with(C::ID, |bytes| bytes.fill(1)).unwrap();
    for curve in each_curve!(D => D::ID).into_iter().filter(|&curve| curve != C::ID) {
        let theirs = AnySecretKey::generate_with(curve, |bytes| bytes.fill(1)).unwrap();
        assert!(!bool::from(ours.ct_eq(&theirs)));
        for error in [
            ours.diffie_hellman(&theirs.public_key()).unwrap_err(),
            PublicKey::<C>::try_from(theirs.public_key()).unwrap_err(),
            SecretKey::<C>::try_from(theirs).unwrap_err(),
            EphemeralSecret::<C>::try_from(AnyEphemeralSecret::generate(curve).unwrap())
                .unwrap_err(),
        ] {
            assert!(matches!(error, Error::CurveMismatch { .. }));
            assert_eq!(error.to_string(), format!("found a key for {curve}, not for {}", C::NAME));
        }
    }
}

pub fn any_keys_free_their_heap<C: Curve>() {
    let allocations = allocation_counter::measure(|| {
        let secret = AnySecretKey::generate(C::NAME.parse().unwrap()).unwrap();
        secret.diffie_hellman(&secret.public_key()).unwrap();
    });
    assert_eq!(allocations.bytes_current, 0);
}

#[test]
fn generic_code_compresses_points() {
    use ladderdh::{P192, P224, P256, P384, P521};
    for check in
        [compress::<P192>, compress::<P224>, compress::<P256>, compress::<P384>, compress::<P521>]
    {
        check();
    }
}

fn compress<C: NistCurve>() {
    let public = secrets::<C>(1)[0].public_key();
    let compressed = C::to_compressed(&public);
    assert_eq!(compressed.as_ref().len(), C::SECRET_LEN + 1);
    assert_eq!(PublicKey::from_bytes(compressed.as_ref()), Ok(public));
    assert_eq!(C::from_uncompressed(public.as_bytes()), Ok(public));
    let refusal = Error::InvalidPoint(ladderdh::PointError::Compressed);
    assert_eq!(C::from_uncompressed(compressed.as_ref()), Err(refusal));
}

#[test]
fn curves_go_by_their_usual_names() {
    for (curve, name) in each_curve!(C => (C::ID, C::NAME)) {
        assert_eq!(curve.to_string(), name);
        let mut names = vec![name.to_lowercase(), name.replace('-', "")];
        if let Some(bits) = name.strip_prefix("P-") {
            names.extend([format!("SECP{bits}R1"), format!("nistp{bits}"), format!("NIST {name}")]);
        }
        assert!(names.iter().all(|name| name.parse() == Ok(curve)), "{names:?}");
    }
    assert_eq!("prime256v1".parse(), Ok(CurveId::P256));
    for name in ["SECP256K1", "P-256K", "K-256", "k256"] {
        assert_eq!(name.parse(), Ok(CurveId::Secp256k1));
    }
    for name in
        ["", "256", "secp224k1", "K-283", "prime192v2", "prime384v1", "Ed25519", "X256", "é"]
    {
        assert!(name.parse::<CurveId>().is_err(), "{name}");
    }
}
