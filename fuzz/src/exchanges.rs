//! Single calls against the model, and so every back end and fixed-base method against the others.

use ladderdh::{Curve, Error, PublicKey, SecretKey, SharedSecret};

use crate::input::Input;
use crate::oracle::Oracle;
use crate::tests::api::engines;

pub fn check<C: Curve, O: Oracle>(data: &[u8]) {
    let (oracle, input) = (O::of::<C>(), &mut Input::new(data));
    if input.below(2) == 0 {
        let secret = SecretKey::<C>::from_bytes(&oracle.secret(input)).unwrap();
        let expected = oracle.public_key(secret.as_bytes());
        for forced in engines::running_with_methods::<C>(|plan| plan.public_key) {
            assert_eq!(forced.engine.public_key(&secret).as_bytes(), expected, "{forced}");
        }
    } else {
        let (secret, peer) = keys::<C>(&oracle, input);
        let expected = oracle.shared(secret.as_bytes(), peer.as_bytes()).ok_or(Error::LowOrder);
        for forced in engines::running::<C>(|plan| plan.diffie_hellman) {
            assert_eq!(bytes(forced.engine.diffie_hellman(&secret, &peer)), expected, "{forced}");
        }
    }
}

pub fn keys<C: Curve>(oracle: &impl Oracle, input: &mut Input) -> (SecretKey<C>, PublicKey<C>) {
    let secret = SecretKey::from_bytes(&oracle.secret(input)).unwrap();
    (secret, PublicKey::from_bytes(&oracle.peer(input)).unwrap())
}

pub fn bytes<C: Curve>(result: Result<SharedSecret<C>, Error>) -> Result<Vec<u8>, Error> {
    result.map(|shared| shared.as_bytes().to_vec())
}
