//! Compares a facade with the real crate of its version. Each facade runs this file.

use std::hash::{BuildHasher, RandomState};

use rand_chacha::ChaCha8Rng;
use rand_core::SeedableRng;
use zeroize::{Zeroize, ZeroizeOnDrop};

fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// Values around 0, p and 2^255, and near misses of p, each with and without the top bit.
fn edge_keys() -> Vec<[u8; 32]> {
    let mut keys = Vec::new();
    for (lows, middle, highs) in
        [(0..=20, 0, &[0, 0x80][..]), (0xea..=0xff, 0xff, &[0x7e, 0x7f, 0xff])]
    {
        for low in lows {
            for &high in highs {
                let mut key = [middle; 32];
                (key[0], key[31]) = (low, high);
                keys.push(key);
                key[16] ^= 1;
                keys.push(key);
            }
        }
    }
    keys
}

/// Runs `$body` with `dalek` as the facade and as the real crate, and returns what both gave.
macro_rules! same {
    ($dalek:ident => $body:expr) => {{
        let ours = {
            use x25519_dalek as $dalek;
            $body
        };
        let theirs = {
            use real as $dalek;
            $body
        };
        assert_eq!(ours, theirs);
        ours
    }};
}

#[test]
fn seeded_secrets_give_the_same_keys_and_exchanges() {
    for seed in 0..8 {
        same!(dalek => {
            let rng = &mut rng(seed);
            let ephemeral = dalek::EphemeralSecret::random_from_rng(&mut *rng);
            let reusable = dalek::ReusableSecret::random_from_rng(&mut *rng);
            let stored = dalek::StaticSecret::random_from_rng(&mut *rng);
            let publics: [dalek::PublicKey; 3] =
                [(&ephemeral).into(), (&reusable.clone()).into(), (&stored.clone()).into()];
            let shared = [
                ephemeral.diffie_hellman(&publics[1]),
                reusable.diffie_hellman(&publics[2]),
                stored.diffie_hellman(&publics[0]),
            ];
            (
                publics.map(|public| (public.to_bytes(), public.as_ref().to_vec())),
                shared.map(|shared| (*shared.as_bytes(), shared.as_ref().to_vec())),
                (stored.to_bytes(), *stored.as_bytes(), stored.as_ref().to_vec()),
                dalek::x25519(stored.to_bytes(), dalek::X25519_BASEPOINT_BYTES),
            )
        });
    }
}

#[test]
fn a_peer_of_low_order_gives_zeros() {
    let mut zeros = 0;
    for key in edge_keys() {
        let (shared, contributory) = same!(dalek => {
            let shared = dalek::StaticSecret::from([7; 32]).diffie_hellman(&key.into());
            (shared.to_bytes(), shared.was_contributory())
        });
        assert_eq!(contributory, shared != [0; 32]);
        zeros += usize::from(!contributory);
    }
    // 0, 1, p − 1, p and p + 1, each with and without the top bit.
    assert_eq!(zeros, 10);
}

#[test]
fn public_keys_compare_and_hash_modulo_p() {
    let (keys, hasher) = (edge_keys(), RandomState::new());
    let mut twins = 0;
    for &a in &keys {
        same!(dalek => {
            let key = dalek::PublicKey::from(a);
            (hasher.hash_one(key), format!("{key:?}"), *key.as_bytes())
        });
        for &b in keys.iter().filter(|&&b| a < b) {
            twins += usize::from(same!(dalek => dalek::PublicKey::from(a) == b.into()));
        }
    }
    // 86 values with and without the top bit, and four more pairs for each u below 19.
    assert_eq!(twins, 86 + 4 * 19);
}

#[test]
fn keys_serialize_alike() {
    let bytes = std::array::from_fn(|index| 255 - index as u8);
    same!(dalek => {
        let keys = (dalek::StaticSecret::from(bytes), dalek::PublicKey::from(bytes));
        let (text, binary) = (serde_json::to_string(&keys).unwrap(), postcard::to_stdvec(&keys).unwrap());
        let read: [(dalek::StaticSecret, dalek::PublicKey); 2] =
            [serde_json::from_str(&text).unwrap(), postcard::from_bytes(&binary).unwrap()];
        for (secret, public) in read {
            assert_eq!((secret.to_bytes(), public.to_bytes()), (bytes, bytes));
        }
        (text, binary)
    });
}

#[test]
fn random_secrets_differ_and_are_wiped() {
    use x25519_dalek::{EphemeralSecret, PublicKey, ReusableSecret, StaticSecret};

    fn wiped_on_drop<T: ZeroizeOnDrop>(secret: T) -> T {
        secret
    }
    let mut public = PublicKey::from(&wiped_on_drop(EphemeralSecret::random()));
    assert_ne!(public, PublicKey::from(&wiped_on_drop(ReusableSecret::random())));
    let shared = wiped_on_drop(wiped_on_drop(StaticSecret::random()).diffie_hellman(&public));
    assert!(shared.was_contributory());
    public.zeroize();
    assert_eq!(public.to_bytes(), [0; 32]);
}
