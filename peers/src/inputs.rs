//! The keys that every contender works on.

use ladderdh::{Curve, PublicKey, Secp256k1, SecretKey};

/// Different pairs to cycle through, so that no predictor learns one key.
pub const PAIRS: usize = 256;

pub struct Inputs {
    pub curve: &'static str,
    pub secrets: Vec<Vec<u8>>,
    /// The other side's public keys, as they come from the wire.
    pub peers: Vec<Vec<u8>>,
    /// Their secrets, for a library that wants the same points in a format of its own.
    pub peer_secrets: Vec<Vec<u8>>,
}

impl Inputs {
    pub fn new<C: Curve>() -> Self {
        let mut rng = fastrand::Rng::with_seed(7748);
        let mut generate = || SecretKey::<C>::generate_with(|bytes| rng.fill(bytes)).unwrap();
        let theirs: Vec<_> = (0..PAIRS).map(|_| generate()).collect();
        Self {
            curve: C::NAME,
            secrets: (0..PAIRS).map(|_| generate().as_bytes().to_vec()).collect(),
            peers: theirs.iter().map(|key| on_the_wire(key.public_key())).collect(),
            peer_secrets: theirs.iter().map(|key| key.as_bytes().to_vec()).collect(),
        }
    }

    /// Every pair gets the first one's peer.
    pub fn with_one_peer(self) -> Self {
        let peers = vec![self.peers[0].clone(); PAIRS];
        Self { peers, peer_secrets: vec![self.peer_secrets[0].clone(); PAIRS], ..self }
    }
}

/// The protocols on secp256k1 send compressed points.
fn on_the_wire<C: Curve>(key: PublicKey<C>) -> Vec<u8> {
    match PublicKey::<Secp256k1>::try_from(ladderdh::AnyPublicKey::from(key)) {
        Ok(key) => key.to_compressed().to_vec(),
        Err(_) => key.as_bytes().to_vec(),
    }
}
