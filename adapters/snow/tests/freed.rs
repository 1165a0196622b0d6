//! No secret stays in the memory that a key pair frees.

#[path = "../../freed_blocks.rs"]
mod freed_blocks;

use freed_blocks::{freed_by, holds};
use ladderdh_snow::Resolver;
use snow::params::DHChoice;
use snow::resolvers::CryptoResolver;

#[test]
fn key_pairs_leave_nothing() {
    for choice in [DHChoice::Curve25519, DHChoice::Curve448, DHChoice::P256] {
        // A bad key takes the place of the good one without overwriting it.
        for last_key in [None, Some(&[][..])] {
            let (secrets, freed) = freed_by(|| {
                let (mut pair, mut shared) = (Resolver.resolve_dh(&choice).unwrap(), [0; 56]);
                pair.generate(&mut *Resolver.resolve_rng().unwrap()).unwrap();
                pair.dh(pair.pubkey(), &mut shared).unwrap();
                let secrets = [pair.privkey().to_vec(), shared[..pair.dh_len()].to_vec()];
                last_key.inspect(|key| pair.set(key));
                secrets
            });
            assert!(!freed.is_empty());
            assert!(
                !secrets.iter().any(|secret| holds(&freed, secret)),
                "{choice:?}, then {last_key:?}"
            );
        }
    }
}

const LEFT_ON_THE_STACK: [u8; 16] = [0xa5; 16];

#[inline(never)]
fn leave_bytes_on_the_stack() {
    std::hint::black_box([LEFT_ON_THE_STACK; 1024]);
}

/// The unused bytes of an empty `Option` can hold whatever the stack did, such as an earlier secret.
#[test]
fn a_pair_without_a_key_takes_nothing_from_the_stack() {
    for choice in [DHChoice::Curve25519, DHChoice::Curve448, DHChoice::P256] {
        let ((), freed) = freed_by(|| {
            leave_bytes_on_the_stack();
            let mut pair = Resolver.resolve_dh(&choice).unwrap();
            leave_bytes_on_the_stack();
            pair.set(&[]);
        });
        assert!(!freed.is_empty() && !holds(&freed, &LEFT_ON_THE_STACK), "{choice:?}");
    }
}
