//! Handshakes against snow's default resolver, and for 448 against the `x448` crate.

use ladderdh_snow::Resolver;
use snow::params::{CipherChoice, DHChoice, HashChoice};
use snow::resolvers::{BoxedCryptoResolver, CryptoResolver, DefaultResolver, FallbackResolver};
use snow::types::{Cipher, Dh, Hash, Random};
use snow::{Builder, Error, HandshakeState};

const CURVES: [(&str, DHChoice); 3] =
    [("25519", DHChoice::Curve25519), ("448", DHChoice::Curve448), ("P256", DHChoice::P256)];

fn ours() -> BoxedCryptoResolver {
    Box::new(Resolver)
}

fn theirs() -> BoxedCryptoResolver {
    Box::new(FallbackResolver::new(Box::new(DefaultResolver), Box::new(Other448::default())))
}

fn builder<'a>(pattern: &str, curve: &str, resolver: BoxedCryptoResolver) -> Builder<'a> {
    let params = format!("Noise_{pattern}_{curve}_ChaChaPoly_BLAKE2s").parse().unwrap();
    Builder::with_resolver(params, resolver)
}

fn pass_message(from: &mut HandshakeState, to: &mut HandshakeState) -> Result<(), Error> {
    let mut message = [0; 512];
    let len = from.write_message(b"", &mut message)?;
    to.read_message(&message[..len], &mut []).map(drop)
}

fn handshake(pattern: &str, initiator: Builder, responder: Builder) -> Result<(), Error> {
    let (initiator_keys, responder_keys) =
        (initiator.generate_keypair()?, responder.generate_keypair()?);
    let mut initiator = initiator.local_private_key(&initiator_keys.private)?;
    if pattern == "IK" {
        initiator = initiator.remote_public_key(&responder_keys.public)?;
    }
    let mut from = initiator.build_initiator()?;
    let mut to = responder.local_private_key(&responder_keys.private)?.build_responder()?;
    while !from.is_handshake_finished() {
        pass_message(&mut from, &mut to)?;
        (from, to) = (to, from);
    }
    assert_eq!(from.get_handshake_hash(), to.get_handshake_hash());

    let (mut message, mut payload) = ([0; 20], [0; 4]);
    from.into_transport_mode()?.write_message(b"ping", &mut message)?;
    to.into_transport_mode()?.read_message(&message, &mut payload)?;
    assert_eq!(&payload, b"ping");
    Ok(())
}

#[test]
fn every_curve_works_with_another_resolver_in_both_roles() {
    for (curve, _) in CURVES {
        for pattern in ["NN", "XX", "IK"] {
            let side = |resolver| builder(pattern, curve, resolver);
            handshake(pattern, side(ours()), side(theirs())).unwrap();
            handshake(pattern, side(theirs()), side(ours())).unwrap();
        }
    }
}

#[test]
fn a_stored_secret_keeps_its_public_key() {
    for (curve, choice) in CURVES {
        let keys = builder("XX", curve, theirs()).generate_keypair().unwrap();
        let mut dh = Resolver.resolve_dh(&choice).unwrap();
        dh.set(&keys.private);
        assert_eq!((dh.privkey(), dh.pubkey()), (&keys.private[..], &keys.public[..]));
    }
}

#[test]
fn an_all_zero_peer_is_an_error() {
    for (curve, choice) in CURVES {
        let zeros = vec![0; Resolver.resolve_dh(&choice).unwrap().pub_len()];
        let builder = builder("NK", curve, ours()).remote_public_key(&zeros).unwrap();
        let result = builder.build_initiator().unwrap().write_message(b"", &mut [0; 512]);
        assert_eq!(result, Err(Error::Dh));
    }
}

#[test]
fn a_secret_out_of_range_is_an_error() {
    let mut initiator = builder("NX", "P256", theirs()).build_initiator().unwrap();
    let responder = builder("NX", "P256", ours()).local_private_key(&[0xff; 32]).unwrap();
    let mut responder = responder.build_responder().unwrap();
    pass_message(&mut initiator, &mut responder).unwrap();
    assert_eq!(responder.write_message(b"", &mut [0; 512]), Err(Error::Dh));
}

#[test]
fn a_failing_generator_leaves_no_key() {
    struct Failing;
    impl Random for Failing {
        fn try_fill_bytes(&mut self, _: &mut [u8]) -> Result<(), Error> {
            Err(Error::Rng)
        }
    }
    for (_, choice) in CURVES {
        let mut dh = Resolver.resolve_dh(&choice).unwrap();
        dh.generate(&mut *Resolver.resolve_rng().unwrap()).unwrap();
        let peer = dh.pubkey().to_vec();
        assert_eq!(dh.generate(&mut Failing), Err(Error::Rng));
        assert_eq!(dh.dh(&peer, &mut [0; 65]), Err(Error::Dh));
    }
}

/// 448 on the `x448` crate, and the resolver that gives it.
#[derive(Default)]
struct Other448 {
    secret: Vec<u8>,
    public: Vec<u8>,
}

impl Dh for Other448 {
    fn name(&self) -> &'static str {
        "448"
    }

    fn pub_len(&self) -> usize {
        56
    }

    fn priv_len(&self) -> usize {
        56
    }

    fn set(&mut self, secret: &[u8]) {
        let public = x448::x448_unchecked(secret.try_into().unwrap(), x448::X448_BASEPOINT_BYTES);
        *self = Self { secret: secret.to_vec(), public: public.to_vec() };
    }

    fn generate(&mut self, rng: &mut dyn Random) -> Result<(), Error> {
        let mut secret = [0; 56];
        rng.try_fill_bytes(&mut secret)?;
        self.set(&secret);
        Ok(())
    }

    fn pubkey(&self) -> &[u8] {
        &self.public
    }

    fn privkey(&self) -> &[u8] {
        &self.secret
    }

    fn dh(&self, peer: &[u8], out: &mut [u8]) -> Result<(), Error> {
        let shared =
            x448::x448(self.secret[..].try_into().unwrap(), peer[..56].try_into().unwrap());
        out[..56].copy_from_slice(&shared.ok_or(Error::Dh)?);
        Ok(())
    }
}

impl CryptoResolver for Other448 {
    fn resolve_dh(&self, choice: &DHChoice) -> Option<Box<dyn Dh>> {
        (*choice == DHChoice::Curve448).then(|| Box::new(Self::default()) as _)
    }

    fn resolve_rng(&self) -> Option<Box<dyn Random>> {
        None
    }

    fn resolve_hash(&self, _: &HashChoice) -> Option<Box<dyn Hash>> {
        None
    }

    fn resolve_cipher(&self, _: &CipherChoice) -> Option<Box<dyn Cipher>> {
        None
    }
}
