//! Each task gets the result that it would get alone, whatever the others do.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use ladderdh::{Curve, Error, P256, PublicKey, SecretKey, SharedSecret, X25519};
use ladderdh_tokio::Batcher;

fn bytes<C: Curve>(result: Result<SharedSecret<C>, Error>) -> Result<Vec<u8>, Error> {
    result.map(|shared| shared.as_bytes().to_vec())
}

fn poll_once<T>(future: impl Future<Output = T>) -> Poll<T> {
    pin!(future).poll(&mut Context::from_waker(Waker::noop()))
}

/// Good keys, and others that are spoiled in each way. Some of those are good keys too.
fn peers<C: Curve>() -> Vec<Vec<u8>> {
    let peer = |kind: usize| {
        let key = SecretKey::<C>::generate().unwrap().public_key().as_bytes().to_vec();
        match kind % 8 {
            0 => vec![0; key.len()],
            1 => key[1..].to_vec(),
            2 => [&[2], &key[1..=key.len() / 2]].concat(),
            3 => [&key[..key.len() - 1], &[!key[key.len() - 1]]].concat(),
            _ => key,
        }
    };
    (0..67).map(peer).collect()
}

async fn tasks_get_their_own_results<C: Curve>() {
    let secret = SecretKey::<C>::generate().unwrap();
    let alone = |peer: &[u8]| secret.diffie_hellman(&PublicKey::from_bytes(peer)?);
    let cases = peers::<C>().into_iter().map(|peer| (bytes(alone(&peer)), peer));
    let (cases, batcher) = (Arc::new(Vec::from_iter(cases)), Batcher::new(secret.clone()));

    let spawn = |task: usize| {
        let (cases, batcher) = (cases.clone(), batcher.clone());
        tokio::spawn(async move {
            for (expected, peer) in cases.iter().cycle().skip(task).take(8) {
                // A request that is cancelled while it waits.
                drop(poll_once(batcher.diffie_hellman(peer)));
                assert_eq!(&bytes(batcher.diffie_hellman(peer).await), expected);
            }
        })
    };
    let (aborted, kept): (Vec<_>, Vec<_>) =
        (0..cases.len()).map(|task| (task, spawn(task))).partition(|(task, _)| task % 5 == 0);
    for (_, task) in aborted {
        tokio::task::yield_now().await;
        task.abort();
        assert!(!task.await.is_err_and(|error| error.is_panic()));
    }
    for (_, task) in kept {
        task.await.unwrap();
    }
}

#[tokio::test]
async fn on_one_thread() {
    tasks_get_their_own_results::<X25519>().await;
    tasks_get_their_own_results::<P256>().await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 4)]
async fn on_several_workers() {
    tasks_get_their_own_results::<X25519>().await;
    tasks_get_their_own_results::<P256>().await;
}

#[test]
fn only_a_key_of_a_right_length_is_queued() {
    fn queued_lengths<C: Curve>() -> Vec<usize> {
        let batcher = Batcher::new(SecretKey::<C>::generate().unwrap());
        let is_queued = |&len: &usize| {
            let peer = vec![0; len];
            let outcome = poll_once(batcher.diffie_hellman(&peer));
            outcome.map(|result| assert_eq!(result.err(), PublicKey::<C>::from_bytes(&peer).err()))
                == Poll::Pending
        };
        (0..200).chain([1 << 20]).filter(is_queued).collect()
    }
    assert_eq!(queued_lengths::<X25519>(), [32]);
    assert_eq!(queued_lengths::<P256>(), [33, 65]);
}

#[test]
fn a_task_that_panics_or_stalls_while_it_waits_holds_up_no_other() {
    let secret = SecretKey::<X25519>::generate().unwrap();
    let expected = bytes(secret.diffie_hellman(&[9; 32].into()));
    let (batcher, context) = (Batcher::new(secret), &mut Context::from_waker(Waker::noop()));

    let mut stalled = pin!(batcher.diffie_hellman(&[7; 32]));
    let mut other = pin!(batcher.diffie_hellman(&[9; 32]));
    assert!(stalled.as_mut().poll(context).is_pending());
    assert!(other.as_mut().poll(context).is_pending());
    let panicking = AssertUnwindSafe(|| {
        let mut waiting = pin!(batcher.diffie_hellman(&[8; 32]));
        _ = waiting.as_mut().poll(context);
        panic!("in the task's own code");
    });
    assert!(catch_unwind(panicking).is_err());
    assert_eq!(other.poll(context).map(bytes), Poll::Ready(expected));
}

#[test]
fn debug_shows_no_secret() {
    let batcher = Batcher::new(SecretKey::<X25519>::from([7; 32]));
    assert_eq!(format!("{batcher:?}"), "Batcher<X25519>(..)");
}
