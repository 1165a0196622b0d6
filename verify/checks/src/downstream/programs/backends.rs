use ladderdh::{Backend, Curve, Engine, Error, SecretKey, X448, X25519};

fn compare<C: Curve>() -> Result<(), Error> {
    let secret = SecretKey::<C>::generate_with(|bytes| bytes.fill(7))?;
    let portable = Engine::new(Backend::Portable)?;
    let public = portable.public_key(&secret);
    let expected = portable.diffie_hellman(&secret, &public)?;
    for backend in Backend::available() {
        let engine = Engine::new(backend)?;
        assert_eq!(engine.public_key(&secret), public);
        assert_eq!(engine.diffie_hellman(&secret, &public)?.as_bytes(), expected.as_bytes());
        for shared in engine.diffie_hellman_batch([(&secret, &public); 5]) {
            assert_eq!(shared?.as_bytes(), expected.as_bytes());
        }
    }
    Ok(())
}

fn main() -> Result<(), Error> {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma") {
        Engine::new(Backend::Avx2)?;
    }
    #[cfg(target_arch = "aarch64")]
    Engine::new(Backend::Neon)?;
    compare::<X25519>()?;
    compare::<X448>()
}
