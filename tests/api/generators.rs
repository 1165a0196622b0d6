//! The rule by which random bytes become a secret. Users with a seeded source depend on it.

use ladderdh::{Curve, EphemeralSecret, Error, SecretKey};

use crate::cases;
use crate::model::Weierstrass;

/// Feeds the same tries to all four generators that take a source, and checks that they agree.
/// Gives the secret's bytes, and how many tries were used.
fn generate_from<C: Curve>(tries: &[Vec<u8>]) -> (Result<Vec<u8>, Error>, usize) {
    fn run<T>(tries: &[Vec<u8>], generate: impl Fn(&mut dyn FnMut(&mut [u8])) -> T) -> (T, usize) {
        let mut used = 0;
        let key = generate(&mut |bytes| {
            bytes.copy_from_slice(&tries[used]);
            used += 1;
        });
        (key, used)
    }
    fn infallible(fill: &mut dyn FnMut(&mut [u8])) -> impl FnMut(&mut [u8]) -> Result<(), ()> {
        |bytes| {
            fill(bytes);
            Ok(())
        }
    }
    let (secret, used) = run(tries, |fill| SecretKey::<C>::generate_with(fill));
    let others = [
        run(tries, |fill| Ok(SecretKey::try_generate_with(infallible(fill))?.public_key())),
        run(tries, |fill| Ok(EphemeralSecret::generate_with(fill)?.public_key())),
        run(tries, |fill| Ok(EphemeralSecret::try_generate_with(infallible(fill))?.public_key())),
    ];
    for other in others {
        assert_eq!(other, (secret.clone().map(|secret| secret.public_key()), used));
    }
    (secret.map(|secret| secret.as_bytes().to_vec()), used)
}

pub fn generated_keys_differ_and_agree<C: Curve>() {
    let [alice, other] = [(); 2].map(|()| SecretKey::<C>::generate().unwrap());
    let bob = EphemeralSecret::<C>::generate().unwrap();
    assert_ne!(alice.as_bytes(), other.as_bytes());
    assert_ne!(bob.public_key(), EphemeralSecret::generate().unwrap().public_key());
    let hers = alice.diffie_hellman(&bob.public_key()).unwrap();
    assert_eq!(hers.as_bytes(), bob.diffie_hellman(&alice.public_key()).unwrap().as_bytes());
}

pub fn a_generator_keeps_the_first_good_try<C: Curve>() {
    let drawn: Vec<u8> = (0..C::SECRET_LEN).map(|i| 0xfd - i as u8).collect();
    let mut kept = drawn.clone();
    if C::NAME == "P-521" {
        kept[0] &= 1;
    }
    assert_eq!(generate_from::<C>(&[drawn]), (Ok(kept), 1));
}

pub fn a_generator_retries_64_times<C: Curve>() {
    let curve = Weierstrass::of::<C>();
    let out_of_range =
        [vec![0; C::SECRET_LEN], curve.field.to_be(&curve.order), vec![0xff; C::SECRET_LEN]];
    let highest = curve.field.to_be(&(&curve.order - 1));
    let after = |bad_tries| {
        let tries = out_of_range.iter().cycle().take(bad_tries).chain([&highest]);
        generate_from::<C>(&tries.cloned().collect::<Vec<_>>())
    };
    assert_eq!(after(1), (Ok(highest.clone()), 2));
    assert_eq!(after(63), (Ok(highest.clone()), 64));
    assert_eq!(after(64), (Err(Error::Rng), 64));
}

pub fn a_failing_source_gives_no_key<C: Curve>() {
    let good = &cases::secrets::<C>(1)[0];
    let mut calls = 0;
    let mut fills_then_fails = |bytes: &mut [u8]| {
        calls += 1;
        bytes.copy_from_slice(good.as_bytes());
        Err("no entropy")
    };
    assert_eq!(SecretKey::<C>::try_generate_with(&mut fills_then_fails).unwrap_err(), Error::Rng);
    assert_eq!(
        EphemeralSecret::<C>::try_generate_with(&mut fills_then_fails).unwrap_err(),
        Error::Rng
    );
    assert_eq!(calls, 2, "a failed source was tried again");
}
