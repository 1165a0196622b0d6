use ladderdh::{Backend, Curve, Engine, Error, P256, P384, SecretKey, X448, X25519};

fn runs_on<C: Curve>(engine: Engine, expected: Backend) -> Result<(), Error> {
    assert_eq!(engine.plan::<C>().diffie_hellman, expected, "{}", C::NAME);
    let secret = SecretKey::<C>::generate()?;
    assert_eq!(engine.public_key(&secret), Engine::new(Backend::Portable)?.public_key(&secret));
    Ok(())
}

fn main() -> Result<(), Error> {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("bmi2") {
        let engine = Engine::new(Backend::Mulx)?;
        runs_on::<X25519>(engine, Backend::Mulx)?;
        runs_on::<P256>(engine, Backend::Mulx)?;
        runs_on::<X448>(engine, Backend::Portable)?;
        return runs_on::<P384>(engine, Backend::Portable);
    }
    println!("skipped: mulx (this CPU lacks it)");
    Ok(())
}
