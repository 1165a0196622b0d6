//! Ordinary Rust, which moves keys, results and batches about with no care for copies.

use std::hint::black_box;
use std::iter::zip;

use ladderdh::{AnyEphemeralSecret, AnySecretKey, Curve, Engine, EphemeralSecret, Error, Plan};
use ladderdh::{PreparedPeer, PublicKey, SecretKey, SharedSecret, batch};

use crate::keys::{AnyKeys, Fill, Observer, peers, public_keys};
use crate::operation::Operation;

/// Enough for a `Vec` to grow, and for a vector of lanes.
const COUNT: usize = 6;

type Form<C> = fn(&Given<C>) -> Result<(), Error>;

pub fn all<C: Curve>() -> Vec<(&'static str, Box<dyn AnyKeys>)> {
    let forms: &[(_, Form<C>)] = &[
        ("readme", |given| {
            let secret = SecretKey::<C>::from_bytes(given.secrets[0].as_bytes())?;
            let peer = PublicKey::from_bytes(given.peers[0].as_bytes())?;
            consume([secret.diffie_hellman(&peer)?])
        }),
        ("encapsulate", |given| consume([given.peers[0].encapsulate(given.ephemeral(0)?)?.1])),
        ("any", |given| {
            let secret = AnySecretKey::from_bytes(C::ID, given.secrets[0].as_bytes())?;
            consume([secret.clone().diffie_hellman(&given.peers[0].into())?])
        }),
        ("any-converted", |given| {
            let secret = AnyEphemeralSecret::from(given.ephemeral(0)?);
            let shared = secret.diffie_hellman(&given.peers[0].into())?;
            consume([SharedSecret::<C>::try_from(shared)?.clone()])
        }),
        ("boxed", |given| {
            consume([black_box(Box::new(given.ephemeral(0)?)).diffie_hellman(&given.peers[0])?])
        }),
        ("for-in-vec", |given| {
            let copies = given.secrets.iter().map(|key| SecretKey::<C>::from_bytes(key.as_bytes()));
            consume(copies.collect::<Result<Vec<_>, _>>()?)
        }),
        ("collect-result", |given| consume(given.batch(2).collect::<Result<Vec<_>, _>>()?)),
        ("filter-map", |given| consume(given.batch(0).filter_map(Result::ok).collect::<Vec<_>>())),
        ("options", |given| {
            consume(black_box(given.batch(0).map(Result::ok).collect::<Vec<_>>()).iter().flatten())
        }),
        ("enumerate", |given| {
            let later = given.batch(0).enumerate().filter(|(i, _)| *i > 1);
            consume(later.map(|(_, shared)| shared.expect("it is good")).collect::<Vec<_>>())
        }),
        ("moved-batch", |given| {
            let mut batch = given.batch(0);
            consume(batch.nth(2).transpose()?)?;
            consume(black_box(Box::new(batch)).next().transpose()?)
        }),
        ("moved-ephemerals", |given| {
            let secrets = (0..COUNT).map(|i| given.ephemeral(i)).collect::<Result<Vec<_>, _>>()?;
            consume(batch::diffie_hellman(zip(secrets, &given.peers)).flatten())
        }),
        ("encoded", |given| {
            let pairs = zip(given.secrets.clone(), given.peers.iter().map(batch::Encoded));
            consume(batch::encapsulate(pairs).flatten().map(|both| both.1).collect::<Vec<_>>())
        }),
        ("prepared", |given| {
            let peer = PreparedPeer::new(&given.peers[0]);
            let all = peer.encapsulate_batch(&given.secrets).collect::<Result<Vec<_>, _>>()?;
            consume(
                all.into_iter()
                    .map(|both| both.1)
                    .chain([peer.diffie_hellman(given.ephemeral(0)?)?]),
            )
        }),
    ];
    let forms = forms.iter().copied();
    #[cfg(feature = "formats")]
    let forms = forms.chain(key_files::<C>());
    let given = |form| Given { form, secrets: vec![], peers: vec![] };
    forms.map(|(name, form)| (name, Box::new(given(form)) as _)).collect()
}

/// Each call comes last in a form of its own, since a later one would wipe up after it.
#[cfg(feature = "formats")]
fn key_files<C: Curve>() -> Vec<(&'static str, Form<C>)> {
    fn any<C: Curve>(given: &Given<C>) -> AnySecretKey {
        given.secrets[0].clone().into()
    }

    let forms: [(_, Form<C>); _] = [
        ("to-hex", |given| consume([given.secrets[0].to_hex()])),
        ("to-base64", |given| consume([given.secrets[0].to_base64()])),
        ("any-to-hex", |given| consume([any(given).to_hex()])),
        ("any-to-base64", |given| consume([any(given).to_base64()])),
        ("from-hex", |given| consume([SecretKey::<C>::from_hex(&given.secrets[0].to_hex())?])),
        ("parse-base64", |given| consume([SecretKey::<C>::parse(given.secrets[0].to_base64())?])),
        ("any-from-base64", |given| {
            consume([AnySecretKey::from_base64(C::ID, &given.secrets[0].to_base64())?])
        }),
    ];
    let named: [(_, Form<C>); _] = [
        ("to-der", |given| consume([given.secrets[0].to_der()?])),
        ("to-pem", |given| consume([given.secrets[0].to_pem()?])),
        ("to-jwk", |given| consume([given.secrets[0].to_jwk()?])),
        ("any-to-der", |given| consume([any(given).to_der()?])),
        ("any-to-pem", |given| consume([any(given).to_pem()?])),
        ("any-to-jwk", |given| consume([any(given).to_jwk()?])),
        ("parse-pem", |given| consume([SecretKey::<C>::parse(given.secrets[0].to_pem()?)?])),
        ("parse-latin-1", |given| {
            let pem = given.secrets[0].to_pem()?;
            let file = zeroize::Zeroizing::new([b"\xa0", pem.as_bytes()].concat());
            consume([SecretKey::<C>::parse(&file)?])
        }),
        ("parse-jwk", |given| consume([SecretKey::<C>::parse(given.secrets[0].to_jwk()?)?])),
        ("any-parse-der", |given| consume([AnySecretKey::parse(given.secrets[0].to_der()?)?])),
    ];
    let has_every_format = peers::<C>(1)[0].to_jwk().is_ok();
    forms.into_iter().chain(named.into_iter().filter(|_| has_every_format)).collect()
}

/// Takes each secret by value. It stands for a KDF, whose own copies are not the library's to wipe.
#[inline(never)]
fn consume(secrets: impl IntoIterator<Item: AsRef<[u8]>>) -> Result<(), Error> {
    for secret in secrets {
        black_box(black_box(secret).as_ref());
    }
    Ok(())
}

struct Given<C: Curve> {
    form: Form<C>,
    secrets: Vec<SecretKey<C>>,
    peers: Vec<PublicKey<C>>,
}

impl<C: Curve> Given<C> {
    fn ephemeral(&self, index: usize) -> Result<EphemeralSecret<C>, Error> {
        EphemeralSecret::generate_with(|bytes| {
            bytes.copy_from_slice(self.secrets[index].as_bytes())
        })
    }

    /// From 2 on, no peer is of low order.
    fn batch(&self, first: usize) -> impl Iterator<Item = Result<SharedSecret<C>, Error>> {
        batch::diffie_hellman(zip(&self.secrets, &self.peers[first..]))
    }
}

impl<C: Curve> AnyKeys for Given<C> {
    fn rekey(&mut self, fill: Fill) {
        if self.peers.is_empty() {
            self.peers = peers(COUNT + 2);
        }
        let new = |_| SecretKey::generate_with(&mut *fill).expect("the bytes make a key");
        self.secrets = (0..COUNT).map(new).collect();
    }

    fn plan(&self) -> Plan {
        Engine::default().plan::<C>()
    }

    fn public_keys(&self) -> Vec<Vec<u8>> {
        let keys = public_keys(&self.secrets).into_iter();
        #[cfg(feature = "formats")]
        let keys = keys.chain(self.secrets[0].public_key().to_jwk().map(String::into_bytes));
        keys.collect()
    }

    fn run(&mut self, _: Operation, _: Observer) {
        black_box(self.form)(self).expect("the form runs to its end");
    }
}
