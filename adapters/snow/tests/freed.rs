//! No secret stays on the stack, or in the memory that a key pair frees.

#[path = "../freed_blocks.rs"]
mod freed_blocks;

use freed_blocks::{freed_by, holds, stack_after};
use ladderdh_snow::Resolver;
use snow::Builder;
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

/// What `work` leaves on the stack and in freed memory.
fn left_by(work: impl FnOnce() + Send) -> Vec<u8> {
    let (((), freed), stack) = stack_after(|| freed_by(work));
    [freed, stack].concat()
}

#[test]
fn no_call_leaves_anything_on_the_stack() {
    for choice in [DHChoice::Curve25519, DHChoice::Curve448, DHChoice::P256] {
        let [mut pair, mut copy] = [(); 2].map(|()| Resolver.resolve_dh(&choice).unwrap());
        let (mut rng, mut shared) = (Resolver.resolve_rng().unwrap(), vec![0; pair.dh_len()]);
        let left = [
            left_by(|| pair.generate(&mut *rng).unwrap()),
            left_by(|| copy.set(pair.privkey())),
            left_by(|| copy.dh(pair.pubkey(), &mut shared).unwrap()),
        ];
        assert!(left.iter().all(|left| !holds(left, pair.privkey()) && !holds(left, &shared)));
    }
}

/// snow itself leaves each shared secret, so this looks only for the secret keys.
#[test]
fn whole_handshakes_leave_no_secret_key() {
    for curve in ["25519", "448", "P256"] {
        let params = format!("Noise_XX_{curve}_ChaChaPoly_BLAKE2s");
        let builder = || Builder::with_resolver(params.parse().unwrap(), Box::new(Resolver));
        let keys = [(); 4].map(|()| builder().generate_keypair().unwrap().private);
        let side = |first: usize| {
            let builder = builder().fixed_ephemeral_key_for_testing_only(&keys[first]);
            builder.local_private_key(&keys[first + 1]).unwrap()
        };
        let left = left_by(|| {
            let mut from = side(0).build_initiator().unwrap();
            let mut to = side(2).build_responder().unwrap();
            while !from.is_handshake_finished() {
                let mut message = [0; 512];
                let len = from.write_message(b"", &mut message).unwrap();
                to.read_message(&message[..len], &mut []).unwrap();
                (from, to) = (to, from);
            }
        });
        assert!(!keys.iter().any(|key| holds(&left, key)), "{curve}");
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
