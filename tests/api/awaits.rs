//! An async task can hold a batch across an `.await`. Most of this test is that it compiles.

use std::future::ready;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use ladderdh::batch::{self, Encoded};
use ladderdh::{Engine, PreparedPeer, SecretKey, X25519};

/// With the bounds of `tokio::spawn`.
fn spawn<T>(task: impl Future<Output = T> + Send + 'static) -> Poll<T> {
    pin!(task).poll(&mut Context::from_waker(Waker::noop()))
}

#[test]
fn a_spawned_task_holds_each_kind_of_batch() {
    let answered = spawn(async {
        let server = SecretKey::<X25519>::from([1; 32]);
        let requests = [(server.clone(), vec![9; 32]), (server.clone(), vec![])];
        let (engine, prepared) = (Engine::auto(), PreparedPeer::new(&server.public_key()));
        let pairs = || requests.iter().map(|(_, key)| (&server, Encoded(key)));
        let secrets = || requests.iter().map(|(secret, _)| secret);

        let mut answered = 0;
        macro_rules! answer {
            ($($batch:expr),*) => {$(
                for (_request, _result) in requests.iter().zip($batch) {
                    answered += ready(1).await;
                }
            )*};
        }
        answer!(batch::public_keys(secrets()), engine.public_keys(secrets()));
        answer!(batch::diffie_hellman(pairs()), engine.diffie_hellman_batch(pairs()));
        answer!(batch::encapsulate(pairs()), engine.encapsulate_batch(pairs()));
        answer!(prepared.encapsulate_batch(secrets()));
        answered
    });
    assert_eq!(answered, Poll::Ready(7 * 2));
}
