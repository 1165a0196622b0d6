use ladderdh::{AnyPublicKey, AnySecretKey, CurveId, Error};

fn main() {
    let lacking = Error::CurveUnavailable(CurveId::P192);
    assert_eq!(AnySecretKey::generate(CurveId::P192).unwrap_err(), lacking);
    assert_eq!(AnyPublicKey::from_bytes(CurveId::P192, &[4; 49]).unwrap_err(), lacking);
    assert_eq!(lacking.to_string(), "this build lacks P-192: turn on the feature `p192`");
    AnySecretKey::generate(CurveId::X25519).unwrap().public_key();
}
