//! Each task gets the result that it would get alone, and the queue leaves no secret behind.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use hpke::OpModeR;
use hpke::aead::ChaCha20Poly1305;
use hpke::kdf::HkdfSha256;
use ladderdh::{SecretKey, X25519};
use ladderdh_hpke::*;
use ladderdh_tokio::Batcher;

use crate::common::*;
use crate::freed_blocks::{freed_by, holds};

macro_rules! tasks_get_their_own_results {
    ($($test:ident: $kem:ty,)*) => {$(
        #[tokio::test(flavor = "multi_thread", worker_threads = 4)]
        async fn $test() {
            let [recipient, sender] = [0, 1].map(pair::<$kem>);
            let receiver = Receiver::new(recipient.0.clone());
            let mut tasks = tokio::task::JoinSet::new();
            let keys = [sender.1.clone(), sender.1.prepared()];
            for (mode, key) in keys.iter().flat_map(|key| MODES.map(|mode| (mode, key))) {
                let (enc, text) = seal::<$kem>(&mode.sending(&sender), &recipient.1, 2).unwrap();
                let bad = spoiled(&enc).into_iter().map(|enc| (enc, text.clone()));
                for sealed in bad.chain([(enc.clone(), vec![]), (enc.clone(), text.clone())]) {
                    let (receiver, mode) = (receiver.clone(), mode.receiving(key));
                    let alone = open(&mode, &recipient.0, &sealed);
                    tasks.spawn(async move {
                        let (encapped_key, ciphertext) = &sealed;
                        let message = Message { encapped_key, info: INFO, ciphertext, aad: AAD };
                        let opened = receiver.open::<ChaCha20Poly1305, HkdfSha256>(&mode, message);
                        assert_eq!(opened.await, alone);
                        alone.is_ok()
                    });
                }
            }
            let opened = tasks.join_all().await.into_iter().filter(|&ok| ok).count();
            assert_eq!(opened, MODES.len() * keys.len());
        }
    )*};
}

tasks_get_their_own_results! {
    on_x25519: X25519HkdfSha256,
    on_p256: DhP256HkdfSha256,
}

#[tokio::test]
async fn a_spawned_task_holds_a_batch_across_an_await() {
    type K = X25519HkdfSha256;
    let task = tokio::spawn(async {
        let (recipient, mode) = (pair::<K>(0), OpModeR::Base);
        let sealed = seal::<K>(&Mode::Base.sending(&recipient), &recipient.1, 1).unwrap();
        let (encapped_key, ciphertext) = &sealed;
        let messages = [Message { encapped_key, info: INFO, ciphertext, aad: AAD }];
        let senders = [(encapped_key, INFO)];
        let key = &recipient.0;
        let opened = open_batch::<ChaCha20Poly1305, HkdfSha256, K>(&mode, key, &messages);
        let contexts =
            setup_receiver_batch::<ChaCha20Poly1305, HkdfSha256, K>(&mode, key, &senders);
        tokio::task::yield_now().await;
        (opened.flatten().count(), contexts.flatten().count())
    });
    assert_eq!(task.await.unwrap(), (1, 1));
}

#[test]
fn the_queue_frees_no_secret() {
    let secret = SecretKey::<X25519>::from(std::array::from_fn(|at| 3 * at as u8 + 1));
    let peers = [[9; 32], [10; 32], [11; 32], [12; 32]];
    let shared = peers.map(|peer| secret.diffie_hellman(&peer.into()).unwrap());
    let ((), freed) = freed_by(|| {
        let (batcher, context) =
            (Batcher::new(secret.clone()), &mut Context::from_waker(Waker::noop()));
        let mut tasks =
            Vec::from_iter(peers.iter().map(|peer| Box::pin(batcher.diffie_hellman(peer))));
        assert!(tasks.iter_mut().all(|task| task.as_mut().poll(context).is_pending()));
        // One is cancelled before the batch, one runs it, one takes its reply, and one never does.
        drop(tasks.pop());
        assert!(tasks[..2].iter_mut().all(|task| task.as_mut().poll(context).is_ready()));

        let mut alone = pin!(batcher.diffie_hellman(&peers[3]));
        assert!(alone.as_mut().poll(context).is_pending());
        assert!(matches!(alone.poll(context), Poll::Ready(Ok(_))));
    });
    assert!(peers.iter().all(|peer| holds(&freed, peer)), "the search misses the queue");
    assert!(!holds(&freed, secret.as_bytes()));
    assert!(shared.iter().all(|shared| !holds(&freed, shared.as_bytes())));
}
