macro_rules! exchange {
    ($($curve:ident)+) => {$(
        for (a, b) in ours::Backend::available().zip(theirs::Backend::available()) {
            let (a, b) = (ours::Engine::new(a)?, theirs::Engine::new(b)?);
            let alice = ours::SecretKey::<ours::$curve>::generate()?;
            let bob = theirs::SecretKey::<theirs::$curve>::generate()?;
            let from_bob = ours::PublicKey::from_bytes(b.public_key(&bob).as_bytes())?;
            let from_alice = theirs::PublicKey::from_bytes(a.public_key(&alice).as_bytes())?;
            assert_eq!(
                a.diffie_hellman(&alice, &from_bob)?.as_bytes(),
                b.diffie_hellman(&bob, &from_alice)?.as_bytes(),
            );
        }
    )+};
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    exchange!(X25519 X448 P256 P384 P521);
    println!("exchanged on {:?}", ours::Backend::available().collect::<Vec<_>>());
    Ok(())
}
