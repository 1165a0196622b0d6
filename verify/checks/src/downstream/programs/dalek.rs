macro_rules! exchange {
    ($dalek:ident) => {
        let [alice, bob] = [(); 2].map(|()| $dalek::EphemeralSecret::random());
        let [from_alice, from_bob] = [&alice, &bob].map($dalek::PublicKey::from);
        let shared = alice.diffie_hellman(&from_bob);
        assert!(shared.was_contributory());
        assert_eq!(shared.as_bytes(), bob.diffie_hellman(&from_alice).as_bytes());
    };
}
