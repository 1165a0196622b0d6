//! However a secret is moved, it leaves no copy. Each facade runs this file.

#[path = "../../freed_blocks.rs"]
mod freed_blocks;

use std::hint::black_box;

use freed_blocks::{freed_by, holds, stack_after};
use x25519_dalek::{EphemeralSecret, PublicKey, StaticSecret};

#[test]
fn moved_secrets_leave_nothing() {
    let (stored, peer) = (StaticSecret::random(), PublicKey::from(&EphemeralSecret::random()));
    let (((), freed), stack) = stack_after(|| {
        freed_by(|| {
            let copies: Vec<_> = vec![stored.clone(); 9];
            let shared: Vec<_> = copies.into_iter().map(|it| it.diffie_hellman(&peer)).collect();
            shared.into_iter().for_each(|shared| drop(black_box(shared)));
        })
    });
    for secret in [stored.to_bytes(), stored.diffie_hellman(&peer).to_bytes()] {
        assert!(!holds(&freed, &secret) && !holds(&stack, &secret));
    }
}

#[test]
fn boxed_secrets_are_wiped() {
    let (secrets, freed) = freed_by(|| {
        let secret = black_box(Box::new(StaticSecret::random()));
        let shared = black_box(Box::new(secret.diffie_hellman(&PublicKey::from(&*secret))));
        [secret.to_bytes(), shared.to_bytes()]
    });
    assert!(!freed.is_empty() && !secrets.iter().any(|secret| holds(&freed, secret)));
}
