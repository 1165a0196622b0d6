//! Each operation on each curve, back end and fixed-base method.
//!
//! Names are `curve/operation/path`, so `cargo bench --bench ecdh -- X25519/keygen` picks a few.
//! These run one after another. To compare two paths or libraries, use `cargo peers`.

#[macro_use]
extern crate ladderdh;

use std::hint::black_box;
use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use ladderdh::{Backend, Curve, Engine, FixedBase, PublicKey, SecretKey};

/// The length of a batch, and how many different keys single calls cycle through.
const KEYS: usize = 256;

fn main() {
    for (backend, _, _) in every_backend!() {
        if let Err(error) = Engine::new(backend) {
            eprintln!("Skipped {backend}: {error}");
        }
    }
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500))
        .nresamples(10_000)
        .configure_from_args();
    each_curve!(C => bench_curve::<C>(&mut criterion));
    criterion.final_summary();
}

fn bench_curve<C: Curve>(criterion: &mut Criterion) {
    let secrets: Vec<_> = (0..KEYS).map(|_| SecretKey::<C>::generate().unwrap()).collect();
    let peers: Vec<_> = ladderdh::batch::public_keys(secrets.iter().rev()).collect();
    // An exchange includes decoding and validating the peer's bytes.
    let decode = |peer: &PublicKey<C>| PublicKey::from_bytes(black_box(peer.as_bytes())).unwrap();
    let pairs = || secrets.iter().zip(peers.iter().map(decode));

    let mut group = criterion.benchmark_group(C::NAME);
    group.sampling_mode(SamplingMode::Flat);
    let mut bench = |operation: &str, path: &str, keys: usize, work: &mut dyn FnMut()| {
        group.throughput(Throughput::Elements(keys as u64));
        group.bench_function(BenchmarkId::new(operation, path), |bencher| bencher.iter(&mut *work));
    };

    for (path, backend, method, engine) in paths() {
        // A path that falls back to another is left to that one.
        let plan = engine.plan::<C>();
        let runs = |actual| backend.is_none_or(|forced| forced == actual);
        let (times_exchange, times_keygen) = match method {
            Some(method) => (false, method == plan.fixed_base),
            None => (true, backend.is_none()),
        };
        let (mut next_pairs, mut next_secrets) = (pairs().cycle(), secrets.iter().cycle());

        if times_exchange && runs(plan.diffie_hellman) {
            bench("exchange", &path, 1, &mut || {
                let (secret, peer) = next_pairs.next().unwrap();
                consume(engine.diffie_hellman(secret, &peer).unwrap());
            });
        }
        if times_exchange && runs(plan.batch_diffie_hellman) {
            bench("batch-exchange", &path, KEYS, &mut || {
                engine.diffie_hellman_batch(pairs()).map(Result::unwrap).for_each(consume);
            });
        }
        if times_keygen && runs(plan.public_key) {
            bench("keygen", &path, 1, &mut || {
                consume(engine.public_key(next_secrets.next().unwrap()))
            });
        }
        if times_keygen && runs(plan.batch_public_keys) {
            bench("batch-keygen", &path, KEYS, &mut || {
                engine.public_keys(&secrets).for_each(consume)
            });
        }
    }
}

/// The automatic choice, each back end, and each back end with each fixed-base method.
fn paths() -> Vec<(String, Option<Backend>, Option<FixedBase>, Engine)> {
    let mut paths = vec![("auto".to_owned(), None, None, Engine::auto())];
    for backend in Backend::available() {
        let engine = Engine::new(backend).unwrap();
        paths.push((backend.to_string(), Some(backend), None, engine));
        for method in [FixedBase::Ladder, FixedBase::MuLadder, FixedBase::Comb] {
            let name = format!("{backend}-{method:?}");
            paths.push((name, Some(backend), Some(method), engine.with_fixed_base(method)));
        }
    }
    paths
}

fn consume<T>(result: T) {
    black_box(&result);
}
