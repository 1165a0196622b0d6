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
            assert!(!freed.is_empty() && !secrets.iter().any(|secret| holds(&freed, secret)));
        }
    }
}
