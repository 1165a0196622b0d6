//! No heap, and a bounded stack. An overflow aborts the whole run, naming the thread.

use std::hint::black_box;
use std::{iter, thread};

use ladderdh::{Curve, Engine, PublicKey, SecretKey};

use crate::cases;
use crate::engines::{self, LANES, METHODS};

fn single_calls<C: Curve>(engine: Engine, secret: &SecretKey<C>) -> PublicKey<C> {
    let publics = METHODS.map(|method| engine.with_fixed_base(method).public_key(secret));
    assert!(publics.iter().all(|public| *public == publics[0]));
    let peer = PublicKey::from_bytes(publics[0].as_bytes()).unwrap();
    black_box(engine.diffie_hellman(secret, &peer)).unwrap();
    peer
}

fn every_operation<C: Curve>(engine: Engine, secret: &SecretKey<C>) {
    let peer = single_calls(engine, secret);
    let secrets = || iter::repeat_n(secret, LANES + 1);
    for method in METHODS {
        assert!(engine.with_fixed_base(method).public_keys(secrets()).all(|public| public == peer));
    }
    assert!(
        engine.diffie_hellman_batch(secrets().zip(iter::repeat(peer))).all(|shared| shared.is_ok())
    );
}

/// Runs `work` for each engine that a user can have, on a thread with that much stack.
fn on_threads<C: Curve>(stack_bytes: usize, work: fn(Engine, &SecretKey<C>)) {
    let forced = engines::all().filter(|forced| !forced.emulated).map(|forced| forced.engine);
    for engine in forced.chain([Engine::auto()]) {
        let secret = cases::secrets::<C>(1).remove(0);
        let thread = thread::Builder::new().name(format!("{} on {engine:?}", C::NAME));
        thread
            .stack_size(stack_bytes)
            .spawn(move || work(engine, &secret))
            .unwrap()
            .join()
            .unwrap();
    }
}

/// With no heap, a batch of any length takes the memory of its iterator. 2 MiB is the stack of a
/// spawned thread, and must do for a debug build too.
pub fn everything_fits_a_default_thread_without_heap<C: Curve>() {
    on_threads::<C>(2 << 20, |engine, secret| {
        assert_eq!(allocation_counter::measure(|| every_operation(engine, secret)).count_total, 0);
    });
}

pub fn single_calls_fit_a_small_stack<C: Curve>() {
    let kibibytes = if C::SECRET_LEN <= 32 { 32 } else { 48 };
    on_threads::<C>(kibibytes << 10, |engine, secret| {
        single_calls(engine, secret);
    });
}
