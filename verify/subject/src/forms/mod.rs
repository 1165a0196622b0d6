//! Ordinary Rust, which moves keys, results and batches about with no care for copies.

#[cfg(feature = "adapters")]
mod adapters;
#[cfg(feature = "formats")]
mod key_files;
#[cfg(feature = "adapters")]
mod replay;

use std::hint::black_box;
use std::iter::zip;

use ladderdh::{AnyEphemeralSecret, AnySecretKey, Curve, Engine, EphemeralSecret, Error, Plan};
use ladderdh::{PreparedPeer, PublicKey, SecretKey, SharedSecret, batch};
use zeroize::Zeroizing;

use crate::keys::{AnyKeys, Fill, Observer, peers, public_keys};
use crate::operation::Operation;

/// Enough for a `Vec` to grow, and for a vector of lanes.
const COUNT: usize = 6;

type Run<C> = fn(&Given<C>) -> Result<(), Error>;
/// Makes a file or a message from the first secret, before the form is watched.
type Input<C> = fn(&SecretKey<C>) -> Result<Zeroizing<Vec<u8>>, Error>;

struct Form<C: Curve> {
    name: &'static str,
    input: Input<C>,
    /// Whether the input is a public key that the form computes too, and may leave behind.
    is_input_public: bool,
    run: Run<C>,
}

impl<C: Curve> From<(&'static str, Input<C>, Run<C>)> for Form<C> {
    fn from((name, input, run): (&'static str, Input<C>, Run<C>)) -> Self {
        Self { name, input, is_input_public: false, run }
    }
}

impl<C: Curve> From<(&'static str, Run<C>)> for Form<C> {
    fn from((name, run): (&'static str, Run<C>)) -> Self {
        Self { name, input: |_| Ok(vec![].into()), is_input_public: false, run }
    }
}

pub fn all<C: Curve>() -> Vec<(&'static str, Box<dyn AnyKeys>)> {
    let forms: &[(_, Run<C>)] = &[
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
    let forms = forms.iter().copied().map(Form::from);
    #[cfg(feature = "formats")]
    let forms = forms.chain(key_files::all::<C>());
    #[cfg(feature = "adapters")]
    let forms = forms.chain(adapters::all::<C>());
    let given = |form| Given { form, secrets: vec![], peers: vec![], input: vec![].into() };
    forms.map(|form| (form.name, Box::new(given(form)) as _)).collect()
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
    input: Zeroizing<Vec<u8>>,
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
        self.input = (self.form.input)(&self.secrets[0]).expect("the curve has the format");
    }

    fn plan(&self) -> Plan {
        Engine::default().plan::<C>()
    }

    fn public_keys(&self) -> Vec<Vec<u8>> {
        let keys = public_keys(&self.secrets).into_iter();
        #[cfg(feature = "formats")]
        let keys = keys.chain(self.secrets[0].public_key().to_jwk().map(String::into_bytes));
        keys.chain(self.form.is_input_public.then(|| self.input.to_vec())).collect()
    }

    fn run(&mut self, _: Operation, _: Observer) {
        black_box(self.form.run)(self).expect("the form runs to its end");
    }
}
