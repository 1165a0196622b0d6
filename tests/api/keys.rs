//! What all key types promise, whatever the curve.

use std::collections::HashSet;
use std::fmt::Debug;
use std::hash::Hash;

use ladderdh::subtle::ConstantTimeEq;
use ladderdh::zeroize::ZeroizeOnDrop;
use ladderdh::{Curve, Engine, EphemeralSecret, Error, KeyKind};
use ladderdh::{PublicKey, SecretKey, SharedSecret};

use crate::cases;

pub fn wrong_lengths_are_named<C: Curve>() {
    let check = |error: Error, wanted_kind: KeyKind, right: usize, wrong: usize| {
        let text = error.to_string();
        let Error::Length { curve, kind, expected, found, .. } = error else {
            panic!("{wrong} bytes: {text}")
        };
        assert_eq!((curve, kind, expected, found), (C::NAME, wanted_kind, right, wrong));
        let words: Vec<&str> = text.split([' ', ',']).collect();
        for word in [C::NAME, &right.to_string(), &wrong.to_string()] {
            assert!(words.contains(&word), "{text:?} lacks {word}");
        }
    };
    let compressed_len = (C::PUBLIC_LEN != C::SHARED_LEN).then_some(C::SHARED_LEN + 1);
    for len in 0..=2 * C::PUBLIC_LEN {
        let bytes = vec![4; len];
        if len != C::SECRET_LEN {
            check(
                SecretKey::<C>::from_bytes(&bytes).unwrap_err(),
                KeyKind::Secret,
                C::SECRET_LEN,
                len,
            );
        }
        if len != C::PUBLIC_LEN && Some(len) != compressed_len {
            check(
                PublicKey::<C>::from_bytes(&bytes).unwrap_err(),
                KeyKind::Public,
                C::PUBLIC_LEN,
                len,
            );
        }
    }
}

#[test]
fn errors_read_well() {
    let text = PublicKey::<ladderdh::P256>::from_bytes(&[4; 64]).unwrap_err().to_string();
    assert_eq!(text, "a P-256 public key has 65 or 33 bytes, not 64");
    assert_names(&Error::LowOrder, "order");
    assert_names(&Error::Rng, "random");
}

#[track_caller]
pub fn assert_names(error: &Error, cause: &str) {
    assert!(error.to_string().contains(cause), "\"{error}\" does not mention {cause:?}");
}

pub fn keys_convert_from_and_to_slices<C: Curve>() {
    let secret = &cases::secrets::<C>(1)[0];
    let public = secret.public_key();
    let shared = secret.diffie_hellman(&public).unwrap();
    let lengths = [secret.as_bytes(), public.as_bytes(), shared.as_bytes()].map(<[u8]>::len);
    assert_eq!(lengths, [C::SECRET_LEN, C::PUBLIC_LEN, C::SHARED_LEN]);

    assert_eq!(public.as_ref(), public.as_bytes());
    assert_eq!(shared.as_ref(), shared.as_bytes());
    assert_eq!(PublicKey::try_from(public.as_bytes()), Ok(public));
    assert_eq!(SecretKey::<C>::try_from(secret.as_bytes()).unwrap().as_bytes(), secret.as_bytes());
    assert!(PublicKey::<C>::try_from(&public.as_bytes()[1..]).is_err());
    assert!(SecretKey::<C>::try_from(&secret.as_bytes()[1..]).is_err());
}

pub fn equality_follows_the_bytes<C: Curve>() {
    let secrets = cases::secrets::<C>(2);
    let (a, b) = (&secrets[0], &secrets[1]);
    assert!(bool::from(a.ct_eq(&a.clone())));
    // One of these bits is cleared by clamping, and still tells X-curve secrets apart.
    for index in 0..C::SECRET_LEN {
        let mut bytes = a.as_bytes().to_vec();
        bytes[index] ^= 1;
        assert!(!bool::from(a.ct_eq(&SecretKey::from_bytes(&bytes).unwrap())), "byte {index}");
    }

    let publics = [a, a, b].map(SecretKey::public_key);
    assert!(publics[0] == publics[1] && publics[0] != publics[2]);
    assert_eq!(HashSet::from(publics).len(), 2);

    let shared = |secret: &SecretKey<C>, peer| secret.diffie_hellman(&publics[peer]).unwrap();
    assert!(bool::from(shared(a, 2).ct_eq(&shared(b, 0))));
    assert!(!bool::from(shared(a, 2).ct_eq(&shared(b, 2))));
}

pub fn order_follows_the_bytes<C: Curve>() {
    let publics: Vec<_> = cases::secrets::<C>(4).iter().map(SecretKey::public_key).collect();
    for (a, b) in publics.iter().flat_map(|a| publics.iter().map(move |b| (a, b))) {
        let expected = a.as_bytes().cmp(b.as_bytes());
        assert_eq!((a.cmp(b), a.partial_cmp(b)), (expected, Some(expected)));
    }
}

/// The text is the same for different secrets, so it holds their bytes in no notation.
pub fn debug_shows_no_secret<C: Curve>() {
    let show = |secret: &SecretKey<C>| {
        let ephemeral =
            EphemeralSecret::<C>::generate_with(|bytes| bytes.copy_from_slice(secret.as_bytes()));
        let all =
            (secret, ephemeral.unwrap(), secret.diffie_hellman(&secret.public_key()).unwrap());
        format!("{all:?} {all:#x?}")
    };
    let secrets = cases::secrets::<C>(2);
    assert_eq!(show(&secrets[0]), show(&secrets[1]));
    assert_ne!(format!("{:?}", secrets[0].public_key()), format!("{:?}", secrets[1].public_key()));
}

/// The compiler checks these, with no bound on the curve but `Curve`.
pub fn types_have_the_usual_traits<C: Curve>() {
    fn secret<T: Debug + Send + Sync + ZeroizeOnDrop + ConstantTimeEq>() {
        assert!(std::mem::needs_drop::<T>(), "nothing would wipe it");
    }
    fn plain_value<T: Debug + Send + Sync + Copy>() {}
    fn map_key<T: Eq + Hash>() {}
    fn error<T: core::error::Error + Clone + Eq + Send + Sync + 'static>() {}

    secret::<SecretKey<C>>();
    secret::<EphemeralSecret<C>>();
    secret::<SharedSecret<C>>();
    plain_value::<PublicKey<C>>();
    plain_value::<Engine>();
    map_key::<PublicKey<C>>();
    error::<Error>();
}
