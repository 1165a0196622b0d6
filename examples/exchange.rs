//! Two parties agree on a secret. It needs only `ladderdh`, with its default features.
//!
//! `cargo run --example exchange`

use ladderdh::{Curve, EphemeralSecret, Error, P256, PublicKey, X25519};

fn agree<C: Curve>() -> Result<(), Error> {
    let alice = EphemeralSecret::<C>::generate()?;
    let bob = EphemeralSecret::<C>::generate()?;

    // Only these bytes cross the wire.
    let from_alice = alice.public_key().as_bytes().to_vec();
    let from_bob = bob.public_key().as_bytes().to_vec();

    let hers = alice.diffie_hellman(&PublicKey::from_bytes(&from_bob)?)?;
    let his = bob.diffie_hellman(&PublicKey::from_bytes(&from_alice)?)?;
    assert!(hers.as_bytes() == his.as_bytes());

    // They are not uniformly random: derive keys from them with a KDF, as `seal.rs` does.
    println!("{}: both sides have the same {} bytes.", C::NAME, hers.as_bytes().len());
    Ok(())
}

fn main() -> Result<(), Error> {
    agree::<X25519>()?;
    agree::<P256>()
}
