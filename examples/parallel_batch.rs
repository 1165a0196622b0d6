//! A recipient opens a queue of messages, each from another sender: rayon spreads them over the
//! cores, and a batch spreads each core's share over its vector lanes.
//!
//! Batches are for keys that are already waiting, as in a mailbox, a mix node or a scan of a ledger.
//! A TLS server gets its handshakes one by one, and gathering them costs more than a batch saves.
//!
//! `cargo run --release --example parallel_batch`. A copy needs rayon.

use std::time::Instant;

use ladderdh::{Error, PublicKey, SecretKey, SharedSecret, X25519, batch};
use rayon::prelude::*;

const SENDERS: usize = 20_000;

/// Enough to fill the lanes and share inversions, and few enough to keep all threads busy.
const KEYS_PER_TASK: usize = 256;

type Opened = Result<SharedSecret<X25519>, Error>;

/// The secret shared with each sender. One bad sender fails alone.
fn open_all(recipient: &SecretKey<X25519>, senders: &[PublicKey<X25519>]) -> Vec<Opened> {
    let tasks = senders.par_chunks(KEYS_PER_TASK);
    tasks
        .flat_map_iter(|task| batch::diffie_hellman(task.iter().map(|key| (recipient, key))))
        .collect()
}

fn main() -> Result<(), Error> {
    let recipient = SecretKey::<X25519>::generate()?;
    let secrets = (0..SENDERS).map(|_| SecretKey::<X25519>::generate());
    let secrets = secrets.collect::<Result<Vec<_>, _>>()?;
    let mut senders: Vec<_> = batch::public_keys(&secrets).collect();
    // One sends a point of low order.
    senders[7] = PublicKey::from([0; 32]);

    let start = Instant::now();
    let opened = open_all(&recipient, &senders);
    let elapsed = start.elapsed();
    println!(
        "Did {SENDERS} exchanges on {} threads in {elapsed:.0?}: {:.0} a second.",
        rayon::current_num_threads(),
        SENDERS as f64 / elapsed.as_secs_f64(),
    );

    let public = recipient.public_key();
    let at_the_senders = batch::diffie_hellman(secrets.iter().map(|secret| (secret, &public)));
    for (sender, (ours, theirs)) in opened.iter().zip(at_the_senders).enumerate() {
        match ours {
            Ok(ours) => assert_eq!(ours.as_bytes(), theirs?.as_bytes()),
            Err(error) => println!("Sender {sender} was refused: {error}."),
        }
    }
    println!("Every other sender computed the same secret as the recipient.");
    Ok(())
}
