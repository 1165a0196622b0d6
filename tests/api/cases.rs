//! Inputs with known results, and the checks that run them on every engine, alone and in batches.

use std::collections::BTreeMap;
use std::fmt;

use ladderdh::{Backend, Curve, Engine, Error, Plan, PublicKey, SecretKey, SharedSecret};

use crate::engines::{self, Forced, LANES};

/// An emulated back end runs one case in so many of each kind.
const EMULATED_SHARE: usize = 48;

#[derive(Clone)]
pub struct Exchange {
    pub kind: &'static str,
    pub secret: Vec<u8>,
    pub peer: Vec<u8>,
    /// `None` for a peer that must be refused as of low order.
    pub shared: Option<Vec<u8>>,
}

#[derive(Clone)]
pub struct KeyPair {
    pub kind: &'static str,
    pub secret: Vec<u8>,
    pub public: Vec<u8>,
}

pub trait Case: Clone + fmt::Debug {
    fn kind(&self) -> &'static str;

    fn check_singly<C: Curve>(&self, engine: Engine, label: &dyn fmt::Display);

    fn check_batch<C: Curve>(cases: &[Self], engine: Engine, label: &dyn fmt::Display);
}

impl Exchange {
    pub fn keys<C: Curve>(&self) -> (SecretKey<C>, PublicKey<C>) {
        (SecretKey::from_bytes(&self.secret).unwrap(), PublicKey::from_bytes(&self.peer).unwrap())
    }

    pub fn is_answered_by<C: Curve>(&self, result: &Result<SharedSecret<C>, Error>) -> bool {
        result.as_ref().map(SharedSecret::as_bytes)
            == self.shared.as_deref().ok_or(&Error::LowOrder)
    }
}

impl Case for Exchange {
    fn kind(&self) -> &'static str {
        self.kind
    }

    fn check_singly<C: Curve>(&self, engine: Engine, label: &dyn fmt::Display) {
        let (secret, peer) = self.keys::<C>();
        assert!(self.is_answered_by(&engine.diffie_hellman(&secret, &peer)), "{label}: {self:?}");
    }

    fn check_batch<C: Curve>(cases: &[Self], engine: Engine, label: &dyn fmt::Display) {
        let results: Vec<_> =
            engine.diffie_hellman_batch(cases.iter().map(Self::keys::<C>)).collect();
        assert_eq!(results.len(), cases.len(), "{label}");
        for (i, (case, result)) in cases.iter().zip(&results).enumerate() {
            assert!(case.is_answered_by(result), "{label}, item {i} of {}: {case:?}", cases.len());
        }
    }
}

impl Case for KeyPair {
    fn kind(&self) -> &'static str {
        self.kind
    }

    fn check_singly<C: Curve>(&self, engine: Engine, label: &dyn fmt::Display) {
        let secret = SecretKey::<C>::from_bytes(&self.secret).unwrap();
        assert!(engine.public_key(&secret).as_bytes() == self.public, "{label}: {self:?}");
    }

    fn check_batch<C: Curve>(cases: &[Self], engine: Engine, label: &dyn fmt::Display) {
        let secrets: Vec<_> =
            cases.iter().map(|case| SecretKey::<C>::from_bytes(&case.secret).unwrap()).collect();
        let results: Vec<_> = engine.public_keys(&secrets).collect();
        assert_eq!(results.len(), cases.len(), "{label}");
        for (i, (case, result)) in cases.iter().zip(&results).enumerate() {
            assert!(
                result.as_bytes() == case.public,
                "{label}, item {i} of {}: {case:?}",
                cases.len()
            );
        }
    }
}

impl fmt::Debug for Exchange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [secret, peer] = [&self.secret, &self.peer].map(hex::encode);
        let shared = self.shared.as_ref().map_or("LowOrder".to_owned(), hex::encode);
        write!(f, "{}: secret {secret} and peer {peer} should give {shared}", self.kind)
    }
}

impl fmt::Debug for KeyPair {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [secret, public] = [&self.secret, &self.public].map(hex::encode);
        write!(f, "{}: secret {secret} should give {public}", self.kind)
    }
}

pub const SINGLE_EXCHANGE: fn(Plan) -> Backend = |plan| plan.diffie_hellman;
pub const BATCH_EXCHANGE: fn(Plan) -> Backend = |plan| plan.batch_diffie_hellman;
pub const SINGLE_KEYGEN: fn(Plan) -> Backend = |plan| plan.public_key;
pub const BATCH_KEYGEN: fn(Plan) -> Backend = |plan| plan.batch_public_keys;

pub fn check_exchanges<C: Curve>(cases: &[Exchange]) {
    let [singly, batched] = [SINGLE_EXCHANGE, BATCH_EXCHANGE].map(engines::running::<C>);
    check::<C, _>(cases, singly, batched);
}

pub fn check_key_pairs<C: Curve>(cases: &[KeyPair]) {
    let [singly, batched] = [SINGLE_KEYGEN, BATCH_KEYGEN].map(engines::running_with_methods::<C>);
    check::<C, _>(cases, singly, batched);
}

fn check<C: Curve, T: Case>(
    cases: &[T],
    singly: impl Iterator<Item = Forced>,
    batched: impl Iterator<Item = Forced>,
) {
    assert!(!cases.is_empty(), "no cases for {}", C::NAME);
    let sample = sample(cases, EMULATED_SHARE);
    let share_of = |forced: Forced| if forced.emulated { &sample } else { cases };
    for forced in singly {
        share_of(forced).iter().for_each(|case| case.check_singly::<C>(forced.engine, &forced));
    }
    for forced in batched {
        T::check_batch::<C>(&fill_lanes(share_of(forced)), forced.engine, &forced);
    }
    // The automatic choice is always one of the paths above.
    sample.iter().for_each(|case| case.check_singly::<C>(Engine::auto(), &"auto"));
    T::check_batch::<C>(&sample, Engine::auto(), &"auto");
}

/// Moves a case of each kind through every lane, beside cases of other kinds.
pub fn check_in_every_lane<C: Curve>(cases: &[Exchange]) {
    let mut batch = fill_lanes(&sample(cases, usize::MAX));
    for forced in engines::running::<C>(BATCH_EXCHANGE) {
        if engines::is_vector(forced.backend) && !forced.emulated {
            for _ in 0..LANES {
                batch.rotate_left(1);
                Exchange::check_batch::<C>(&batch, forced.engine, &forced);
            }
        }
    }
}

/// The first case of each kind, and then one in every `share`.
pub fn sample<T: Case>(cases: &[T], share: usize) -> Vec<T> {
    let mut seen = BTreeMap::new();
    let mut is_due =
        |case: &T| *seen.entry(case.kind()).and_modify(|n| *n += 1).or_insert(0) % share == 0;
    cases.iter().filter(|case| is_due(case)).cloned().collect()
}

/// Repeats cases until every vector is full, because a short tail may take a scalar path.
pub fn fill_lanes<T: Case>(cases: &[T]) -> Vec<T> {
    cases.iter().cycle().take(cases.len().next_multiple_of(LANES)).cloned().collect()
}

/// Fails if a construction quietly found fewer cases than it should, or none.
pub fn assert_counts<T: Case>(cases: &[T], expected: &[(&str, usize)]) {
    let mut found = BTreeMap::new();
    for case in cases {
        *found.entry(case.kind()).or_insert(0) += 1;
    }
    assert_eq!(found, expected.iter().copied().filter(|(_, count)| *count > 0).collect());
}

/// Ordinary secrets, the same on every run.
pub fn secrets<C: Curve>(count: usize) -> Vec<SecretKey<C>> {
    let mut rng = fastrand::Rng::with_seed(5903);
    (0..count).map(|_| SecretKey::generate_with(|bytes| rng.fill(bytes)).unwrap()).collect()
}

/// Ordinary cases, answered by single calls.
pub fn ordinary<C: Curve>(count: usize) -> (Vec<KeyPair>, Vec<Exchange>) {
    let kind = "ordinary";
    let secrets = secrets::<C>(count + 1);
    let cases = secrets.windows(2).map(|pair| {
        let (secret, peer) = (pair[0].as_bytes().to_vec(), pair[1].public_key());
        let public = pair[0].public_key().as_bytes().to_vec();
        let shared = Some(pair[0].diffie_hellman(&peer).unwrap().as_bytes().to_vec());
        let peer = peer.as_bytes().to_vec();
        (KeyPair { kind, secret: secret.clone(), public }, Exchange { kind, secret, peer, shared })
    });
    cases.unzip()
}
