//! Encapsulation and prepared peers give the results of a public key and an exchange.

use std::cell::Cell;
use std::{fmt, iter};

use ladderdh::{
    Curve, Engine, EphemeralSecret, Error, PreparedPeer, PublicKey, SecretKey, SharedSecret, batch,
};

use crate::batches::check_with_intruders;
use crate::cases::{self, BATCH_EXCHANGE, BATCH_KEYGEN, Case, Exchange, KeyPair, SINGLE_KEYGEN};
use crate::engines::{self, Forced, LANES, METHODS};
use crate::model::{Montgomery, low_order_encodings};

type Both<C> = Result<(PublicKey<C>, SharedSecret<C>), Error>;

/// The pairs that share an inversion.
const READ_AHEAD: usize = 16;

/// An exchange, and the public key of its secret.
#[derive(Clone, Debug)]
struct Sent(Exchange, Vec<u8>);

impl Sent {
    fn new<C: Curve>(case: &Exchange) -> Self {
        Self(case.clone(), case.keys::<C>().0.public_key().as_bytes().to_vec())
    }

    /// Answered by a plain exchange.
    fn to<C: Curve>(peer: &PublicKey<C>, KeyPair { kind, secret, public }: &KeyPair) -> Self {
        let shared = SecretKey::from_bytes(secret).unwrap().diffie_hellman(peer);
        let shared = shared.ok().map(|shared| shared.as_bytes().to_vec());
        let (secret, peer) = (secret.clone(), peer.as_bytes().to_vec());
        Self(Exchange { kind, secret, peer, shared }, public.clone())
    }

    fn secret<C: Curve>(&self) -> SecretKey<C> {
        SecretKey::from_bytes(&self.0.secret).unwrap()
    }
}

fn assert_answers<C: Curve>(
    cases: &[Sent],
    results: impl IntoIterator<Item = Both<C>>,
    label: &dyn fmt::Display,
) {
    let results: Vec<_> = results.into_iter().collect();
    assert_eq!(results.len(), cases.len(), "{label}");
    for (i, (Sent(case, public), both)) in iter::zip(cases, results).enumerate() {
        let shared = both.map(|(own, shared)| {
            assert!(own.as_bytes() == public, "{label}, item {i}'s public key: {case:?}");
            shared
        });
        assert!(case.is_answered_by(&shared), "{label}, item {i} of {}: {case:?}", cases.len());
    }
}

impl Case for Sent {
    fn kind(&self) -> &'static str {
        self.0.kind
    }

    fn check_singly<C: Curve>(&self, engine: Engine, label: &dyn fmt::Display) {
        let (secret, peer) = self.0.keys::<C>();
        assert_answers(std::slice::from_ref(self), [engine.encapsulate(secret, &peer)], label);
    }

    fn check_batch<C: Curve>(cases: &[Self], engine: Engine, label: &dyn fmt::Display) {
        let pairs = cases.iter().map(|case| case.0.keys::<C>());
        assert_answers(cases, engine.encapsulate_batch(pairs), label);
    }
}

/// A table costs many exchanges, so each peer is prepared on one back end, in turn. The first of
/// each kind also takes the other calls.
pub fn check_peers<C: Curve>(cases: &[Exchange]) {
    let builders: Vec<_> =
        engines::running::<C>(BATCH_KEYGEN).filter(|forced| !forced.emulated).collect();
    for (case, forced) in iter::zip(cases, builders.iter().cycle()) {
        let (secret, peer) = case.keys::<C>();
        let shared = forced.engine.prepare(&peer).diffie_hellman(secret);
        assert!(case.is_answered_by(&shared), "prepared on {forced}: {case:?}");
    }
    let firsts: Vec<_> = cases::sample(cases, usize::MAX).iter().map(Sent::new::<C>).collect();
    Sent::check_batch::<C>(&firsts, Engine::auto(), &"auto");
    for case in firsts.chunks(1) {
        let (secret, peer) = case[0].0.keys::<C>();
        let prepared = PreparedPeer::new(&peer);
        assert_answers(case, [peer.encapsulate(&secret)], &"plain");
        assert_answers(case, [prepared.encapsulate(&secret)], &"prepared");
        assert_answers(case, prepared.encapsulate_batch([&secret]), &"a prepared batch");
    }
}

/// Runs each secret through the table of `peer` that each back end builds, alone and in a batch.
pub fn check_secrets<C: Curve>(peer: &[u8], key_pairs: &[KeyPair]) {
    let peer = PublicKey::<C>::from_bytes(peer).unwrap();
    let cases: Vec<_> = key_pairs.iter().map(|pair| Sent::to(&peer, pair)).collect();
    let firsts = cases::sample(&cases, usize::MAX);
    for forced in engines::running::<C>(BATCH_KEYGEN) {
        let cases = if forced.emulated { &firsts } else { &cases };
        let prepared = forced.engine.prepare(&peer);
        let batch = cases::fill_lanes(cases);
        assert_answers(&batch, prepared.encapsulate_batch(batch.iter().map(Sent::secret)), &forced);
        if SINGLE_KEYGEN(forced.engine.plan::<C>()) == forced.backend {
            for case in cases {
                let shared = prepared.diffie_hellman(case.secret());
                assert!(case.0.is_answered_by(&shared), "prepared on {forced}: {case:?}");
            }
        }
    }
}

fn ordinary<C: Curve>(count: usize) -> Vec<Sent> {
    let (key_pairs, exchanges) = cases::ordinary::<C>(count);
    iter::zip(exchanges, key_pairs).map(|(case, pair)| Sent(case, pair.public)).collect()
}

/// Ordinary secrets, all to one peer.
fn to_one_peer<C: Curve>(count: usize) -> (PublicKey<C>, Vec<Sent>) {
    let (key_pairs, exchanges) = cases::ordinary::<C>(count);
    let peer = exchanges[0].keys::<C>().1;
    (peer, key_pairs.iter().map(|pair| Sent::to(&peer, pair)).collect())
}

pub fn encapsulations_equal_two_calls<C: Curve>() {
    let longest = 2 * READ_AHEAD + 1;
    let (plain, (peer, to_one)) = (ordinary::<C>(longest), to_one_peer::<C>(longest));
    let lengths = |forced: Forced| match (forced.emulated, C::SECRET_LEN) {
        (false, ..=32) => vec![0, 1, 2, 3, 5, LANES - 1, LANES + 1, READ_AHEAD, longest],
        _ => vec![0, LANES + 1],
    };
    for forced in engines::running::<C>(BATCH_EXCHANGE) {
        let prepared = forced.engine.prepare(&peer);
        for len in lengths(forced) {
            Sent::check_batch::<C>(&plain[longest - len..], forced.engine, &forced);
            let cases = &to_one[longest - len..];
            let results = prepared.encapsulate_batch(cases.iter().map(Sent::secret));
            assert_answers(cases, results, &forced);
        }
        plain[0].check_singly::<C>(forced.engine, &forced);
        assert_answers(&to_one[..1], [prepared.encapsulate(to_one[0].secret())], &forced);
    }
    for method in METHODS {
        let (engine, label) = (Engine::auto().with_fixed_base(method), format!("{method:?}"));
        Sent::check_batch::<C>(&plain[..=LANES], engine, &label);
        let (prepared, cases) = (engine.prepare(&peer), &to_one[..=LANES]);
        assert_answers(cases, prepared.encapsulate_batch(cases.iter().map(Sent::secret)), &label);
    }
}

pub fn a_bad_recipient_fails_alone<C: Curve>() {
    let curve = Montgomery::of::<C>();
    let good = ordinary::<C>(crate::batches::LONGEST);
    let spoil = |(u, Sent(case, public)): (_, Sent)| {
        Sent(Exchange { peer: curve.field.to_le(&u), shared: None, ..case }, public)
    };
    let bad: Vec<_> = iter::zip(low_order_encodings(&curve), good.clone()).map(spoil).collect();
    // The inversion that they share is the same on every back end.
    let best = engines::running::<C>(BATCH_EXCHANGE).filter(|forced| !forced.emulated).last();
    check_with_intruders::<C, _>(best.unwrap(), &good, &bad);
}

pub fn senders_take_every_form_of_secret<C: Curve>() {
    let (peer, cases) = to_one_peer::<C>(2);
    let prepared = PreparedPeer::new(&peer);
    let ephemeral = |case: &Sent| {
        EphemeralSecret::generate_with(|bytes| bytes.copy_from_slice(&case.0.secret)).unwrap()
    };
    let (first, second) = (&cases[0], &cases[1].secret());
    assert_answers(&cases, [peer.encapsulate(ephemeral(first)), peer.encapsulate(second)], &"key");
    let singly = [prepared.encapsulate(ephemeral(first)), prepared.encapsulate(second)];
    assert_answers(&cases, singly, &"prepared");
    assert!(first.0.is_answered_by(&prepared.diffie_hellman(ephemeral(first))));
    assert_answers(&cases, prepared.encapsulate_batch(cases.iter().map(ephemeral)), &"prepared");
    let pairs = cases.iter().map(ephemeral).zip(iter::repeat(&peer));
    assert_answers(&cases, batch::encapsulate(pairs), &"batch");
}

pub fn encapsulations_are_lazy<C: Curve>() {
    let secret = &cases::secrets::<C>(1)[0];
    let (prepared, read) = (PreparedPeer::new(&secret.public_key()), Cell::new(0));
    let mut results =
        prepared.encapsulate_batch(iter::repeat(secret).inspect(|_| read.set(read.get() + 1)));
    assert_eq!(read.get(), 0, "read before the first result was asked for");
    for yielded in 0..=READ_AHEAD + 1 {
        assert_eq!(&results.next().unwrap().unwrap().0, prepared.public_key());
        assert!(read.get() <= yielded + 256, "read {} for result {yielded}", read.get());
    }
    let pairs = iter::repeat((secret, prepared.public_key())).inspect(|_| read.set(read.get() + 1));
    read.set(0);
    batch::encapsulate(pairs).next().unwrap().unwrap();
    assert!(read.get() <= READ_AHEAD, "read {} for the first result", read.get());
}

/// The heap that a prepared `peer` keeps.
pub fn table_bytes<C: Curve>(peer: &[u8]) -> i64 {
    let (peer, mut kept) = (PublicKey::<C>::from_bytes(peer).unwrap(), None);
    allocation_counter::measure(|| kept = Some(PreparedPeer::new(&peer))).bytes_current
}

pub fn a_prepared_peer_is_a_plain_value<C: Curve>() {
    let (peer, cases) = to_one_peer::<C>(1);
    assert!(
        (12_000..=if C::SECRET_LEN <= 32 { 32_000 } else { 64_000 })
            .contains(&table_bytes::<C>(peer.as_bytes()))
    );

    let (prepared, secret) = (PreparedPeer::new(&peer), cases[0].secret());
    assert_eq!(format!("{prepared:?}"), format!("PreparedPeer({peer:?})"));
    let uses = || assert!(prepared.encapsulate_batch([&secret; LANES]).all(|both| both.is_ok()));
    assert_eq!(allocation_counter::measure(uses).bytes_current, 0);

    let copies = vec![prepared; 5];
    std::thread::scope(|scope| {
        for copy in &copies {
            assert_eq!(copy.public_key(), &peer);
            scope.spawn(|| assert_answers(&cases, [copy.encapsulate(&secret)], &"a copy"));
        }
    });
}
