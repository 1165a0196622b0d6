//! Two parties agree on a secret: `cargo run --release -p demo`.

use ladderdh::{Curve, Engine, EphemeralSecret, Error, P256, PublicKey, X25519};

fn agree<C: Curve>() -> Result<(), Error> {
    let (alice, bob) = (EphemeralSecret::<C>::generate()?, EphemeralSecret::<C>::generate()?);
    let (from_alice, from_bob) = (alice.public_key(), bob.public_key());

    // Each side reads the other's key from its bytes, as it would from the wire.
    let at_alice = alice.diffie_hellman(&PublicKey::from_bytes(from_bob.as_bytes())?)?;
    let at_bob = bob.diffie_hellman(&PublicKey::from_bytes(from_alice.as_bytes())?)?;
    assert!(at_alice.as_bytes() == at_bob.as_bytes());

    println!("{}: both sides have the same {} bytes.", C::NAME, C::SHARED_LEN);
    println!("  Code path: {}", Engine::default().plan::<C>());
    Ok(())
}

fn main() -> Result<(), Error> {
    agree::<X25519>()?;
    agree::<P256>()
}
