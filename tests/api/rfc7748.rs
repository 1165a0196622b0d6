//! The rules of RFC 7748, which all X curves follow.

use ladderdh::{Curve, Engine, Error, PublicKey, SecretKey, X448, X25519};

use crate::batches;
use crate::cases::{self, BATCH_EXCHANGE, BATCH_KEYGEN, SINGLE_EXCHANGE};
use crate::edges::montgomery::{exchange, key_pair, secret_of_zero_public_key};
use crate::engines;
use crate::model::{Montgomery, low_order_encodings};

pub fn every_string_is_a_key<C: Curve>() {
    // Clamping, masking or reducing would change one of these.
    for fill in [0x00, 0xff] {
        let bytes = vec![fill; C::SECRET_LEN];
        assert_eq!(SecretKey::<C>::from_bytes(&bytes).unwrap().as_bytes(), bytes);
        assert_eq!(PublicKey::<C>::from_bytes(&bytes).unwrap().as_bytes(), bytes);
        assert_eq!(SecretKey::<C>::generate_with(|b| b.fill(fill)).unwrap().as_bytes(), bytes);
    }
    let field = Montgomery::of::<C>().field;
    let [nine, twin] =
        [9.into(), &field.p + 9].map(|u| PublicKey::<C>::from_bytes(&field.to_le(&u)));
    assert_ne!(nine.unwrap(), twin.unwrap());
}

pub fn the_bare_function_accepts_everything<C: Curve, const N: usize>(
    function: fn([u8; N], [u8; N]) -> [u8; N],
) {
    let curve = Montgomery::of::<C>();
    let secret = &cases::secrets::<C>(1)[0];
    let scalar = secret.as_bytes().try_into().unwrap();
    for u in low_order_encodings(&curve) {
        let peer = curve.field.to_le(&u);
        let refusal = secret.diffie_hellman(&PublicKey::from_bytes(&peer).unwrap()).unwrap_err();
        assert_eq!(refusal, Error::LowOrder);
        assert_eq!(function(scalar, peer.try_into().unwrap()), [0; N]);
    }
    for (k, u) in [(scalar, [0xff; N]), ([0xff; N], scalar), ([0; N], scalar)] {
        assert_eq!(function(k, u).to_vec(), curve.function(&k, &u));
    }
}

pub fn a_zero_public_key_disturbs_no_other<C: Curve>() {
    let curve = Montgomery::of::<C>();
    let Some(secret) = secret_of_zero_public_key(&curve) else {
        return assert_eq!(C::NAME, "X25519", "only there does clamping rule that secret out");
    };
    let zero_key = key_pair(&curve, "zero public key", &secret);
    let zero_result = exchange(&curve, "zero public key", &secret, &curve.base);
    assert_eq!((&zero_key.public, &zero_result.shared), (&vec![0; C::PUBLIC_LEN], &None));

    let (key_pairs, exchanges) = cases::ordinary::<C>(batches::LONGEST);
    for forced in engines::running_with_methods::<C>(BATCH_KEYGEN) {
        batches::check_with_intruders::<C, _>(forced, &key_pairs, std::slice::from_ref(&zero_key));
    }
    for forced in engines::running::<C>(BATCH_EXCHANGE) {
        batches::check_with_intruders::<C, _>(
            forced,
            &exchanges,
            std::slice::from_ref(&zero_result),
        );
    }
}

/// Section 5.2: each result becomes the next scalar, and each scalar the next point.
fn iterate<C: Curve>(engine: Engine, times: usize) -> String {
    let curve = Montgomery::of::<C>();
    let mut k = curve.field.to_le(&curve.base);
    let mut u = k.clone();
    for _ in 0..times {
        let secret = SecretKey::<C>::from_bytes(&k).unwrap();
        let result = engine.diffie_hellman(&secret, &PublicKey::from_bytes(&u).unwrap()).unwrap();
        (k, u) = (result.as_bytes().to_vec(), k);
    }
    hex::encode(k)
}

/// An emulated back end is too slow for more than one iteration.
fn check_iterations<C: Curve>(times: usize, expected: &str) {
    for forced in
        engines::running::<C>(SINGLE_EXCHANGE).filter(|forced| times == 1 || !forced.emulated)
    {
        assert_eq!(iterate::<C>(forced.engine, times), expected, "{forced}");
    }
}

#[test]
fn x25519_iterated() {
    check_iterations::<X25519>(
        1,
        "422c8e7a6227d7bca1350b3e2bb7279f7897b87bb6854b783c60e80311ae3079",
    );
    check_iterations::<X25519>(
        1000,
        "684cf59ba83309552800ef566f2f4d3c1c3887c49360e3875f2eb94d99532c51",
    );
}

#[test]
fn x448_iterated() {
    check_iterations::<X448>(
        1,
        "3f482c8a9f19b01e6c46ee9711d9dc14fd4bf67af30765c2ae2b846a\
         4d23a8cd0db897086239492caf350b51f833868b9bc2b3bca9cf4113",
    );
    check_iterations::<X448>(
        1000,
        "aa3b4749d55b9daf1e5b00288826c467274ce3ebbdd5c17b975e09d4\
         af6c67cf10d087202db88286e2b79fceea3ec353ef54faa26e219f38",
    );
}

#[test]
#[ignore = "takes minutes with --release"]
fn x25519_iterated_a_million_times() {
    let expected = "7c3911e0ab2586fd864497297e575e6f3bc601c0883c30df5f4dd2d24f665424";
    check_iterations::<X25519>(1_000_000, expected);
}

#[test]
#[ignore = "takes minutes with --release"]
fn x448_iterated_a_million_times() {
    check_iterations::<X448>(
        1_000_000,
        "077f453681caca3693198420bbe515cae0002472519b3e67661a7e89\
         cab94695c8f4bcd66e61b9b9c946da8d524de3d69bd9d9d66b997e37",
    );
}
