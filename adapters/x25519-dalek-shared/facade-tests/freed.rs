//! A facade uses no heap, and wipes a secret in the box that a user gives it. Each facade runs this file.

#[path = "../../freed_blocks.rs"]
mod freed_blocks;

use std::hint::black_box;

use freed_blocks::{freed_by, holds};
use x25519_dalek::{EphemeralSecret, PublicKey, StaticSecret};

#[test]
fn exchanges_free_nothing() {
    let peer = PublicKey::from([9; 32]);
    let (_, freed) = freed_by(|| EphemeralSecret::random().diffie_hellman(&peer));
    assert!(freed.is_empty());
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
