//! A bounded heap and stack. An overflow aborts the whole run, naming the thread.

use std::hint::black_box;
use std::{iter, thread};

use ladderdh::{Curve, Engine, PublicKey, SecretKey, batch};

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

/// 2 MiB is the stack of a spawned thread, and must do for a debug build too.
pub fn everything_fits_a_default_thread_and_frees_its_heap<C: Curve>() {
    on_threads::<C>(2 << 20, |engine, secret| {
        assert_eq!(
            allocation_counter::measure(|| every_operation(engine, secret)).bytes_current,
            0
        );
    });
}

pub fn a_secret_takes_one_allocation_and_a_batch_constant_memory<C: Curve>() {
    let secret = &cases::secrets::<C>(1)[0];
    let peer = secret.public_key();
    let allocations = |work: &dyn Fn()| allocation_counter::measure(work).count_total;
    assert_eq!(allocations(&|| _ = black_box(secret.public_key())), 0);
    assert_eq!(allocations(&|| _ = black_box(secret.clone())), 1);
    assert_eq!(allocations(&|| _ = black_box(secret.diffie_hellman(&peer))), 1);
    assert_eq!(allocations(&|| _ = black_box(peer.encapsulate(secret))), 1);

    let most_bytes = |count| {
        let batch = batch::diffie_hellman(iter::repeat_n((secret, peer), count));
        allocation_counter::measure(|| batch.for_each(drop)).bytes_max
    };
    assert!(most_bytes(1) < most_bytes(32) / 4);
    assert_eq!(most_bytes(64), most_bytes(128));
}

pub fn single_calls_fit_a_small_stack<C: Curve>() {
    let kibibytes = if C::SECRET_LEN <= 32 { 32 } else { 48 };
    on_threads::<C>(kibibytes << 10, |engine, secret| {
        single_calls(engine, secret);
    });
}
