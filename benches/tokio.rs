//! A `Batcher` beside the same tasks making single calls. Times are for one exchange.
//!
//! With `-- avx2 X25519`, it must reach 1.4 with 64 tasks, and 0.92 with one.

mod race;

use ladderdh::{Curve, P256, PublicKey, SecretKey, X25519};
use ladderdh_tokio::Batcher;
use tokio::runtime::{Builder, Runtime};
use tokio::task::JoinSet;

use crate::race::Race;

/// In each run, among all its tasks.
const EXCHANGES: usize = 256;

fn main() {
    let race = Race::from_arguments();
    for (workers, mut builder) in [
        ("one worker", Builder::new_current_thread()),
        ("two workers", Builder::new_multi_thread()),
    ] {
        // With its drivers, so that a yield costs what it does in a server.
        let runtime = builder.worker_threads(2).enable_all().build().unwrap();
        curve::<X25519>(&race, &runtime, workers);
        curve::<P256>(&race, &runtime, workers);
    }
}

fn curve<C: Curve>(race: &Race, runtime: &Runtime, workers: &str) {
    let generate = || SecretKey::<C>::generate().unwrap();
    let secret = &*Box::leak(Box::new(generate()));
    let batcher = &*Box::leak(Box::new(Batcher::new(secret.clone())));
    let peers = &*Vec::from_iter((0..EXCHANGES).map(|_| generate().public_key())).leak();

    for tasks in [1, 2, 4, 8, 64] {
        let shares = || peers.chunks(EXCHANGES / tasks);
        let batched = |peers: &'static [PublicKey<C>]| async move {
            for peer in peers {
                batcher.diffie_hellman(peer.as_bytes()).await.unwrap();
            }
        };
        let single = |peers: &'static [PublicKey<C>]| async move {
            for peer in peers {
                secret.diffie_hellman(&PublicKey::from_bytes(peer.as_bytes()).unwrap()).unwrap();
            }
        };
        let name = format!("{workers}/{tasks} tasks");
        race.row(C::NAME, &name, || run(runtime, shares().map(batched)))
            .per(EXCHANGES)
            .beside("single calls", || run(runtime, shares().map(single)));
    }
}

fn run(runtime: &Runtime, tasks: impl Iterator<Item: Future<Output = ()> + Send + 'static>) {
    runtime.block_on(async { JoinSet::from_iter(tasks).join_all().await });
}
