//! A server answers many handshakes at once: rayon spreads them over the cores, and a batch
//! spreads each core's share over its vector lanes.
//!
//! `cargo run --release --example parallel_batch`

use std::time::Instant;

use ladderdh::{EphemeralSecret, Error, PublicKey, SecretKey, SharedSecret, X25519, batch};
use rayon::prelude::*;

const CLIENTS: usize = 20_000;

/// Enough to fill the lanes and share inversions, and few enough to keep all threads busy.
const HANDSHAKES_PER_TASK: usize = 256;

struct Answer {
    /// Goes back to the client.
    public: PublicKey<X25519>,
    /// Goes into the key derivation. One bad client fails alone.
    shared: Result<SharedSecret<X25519>, Error>,
}

/// Answers each client with a fresh key, in order.
fn answer_all(clients: &[PublicKey<X25519>]) -> Result<Vec<Answer>, Error> {
    let tasks: Result<Vec<_>, _> = clients.par_chunks(HANDSHAKES_PER_TASK).map(answer).collect();
    Ok(tasks?.into_iter().flatten().collect())
}

fn answer(clients: &[PublicKey<X25519>]) -> Result<Vec<Answer>, Error> {
    let secrets: Vec<EphemeralSecret<X25519>> =
        clients.iter().map(|_| EphemeralSecret::generate()).collect::<Result<_, _>>()?;
    let publics: Vec<_> = batch::public_keys(&secrets).collect();
    let shared = batch::diffie_hellman(secrets.into_iter().zip(clients));
    Ok(publics.into_iter().zip(shared).map(|(public, shared)| Answer { public, shared }).collect())
}

fn main() -> Result<(), Error> {
    let secrets: Vec<SecretKey<X25519>> =
        (0..CLIENTS).map(|_| SecretKey::generate()).collect::<Result<_, _>>()?;
    let mut clients: Vec<_> = batch::public_keys(&secrets).collect();
    // One client sends a point of low order.
    clients[7] = PublicKey::from([0; 32]);

    let start = Instant::now();
    let answers = answer_all(&clients)?;
    let elapsed = start.elapsed();
    println!(
        "Answered {CLIENTS} handshakes on {} threads in {elapsed:.0?}: {:.0} a second.",
        rayon::current_num_threads(),
        CLIENTS as f64 / elapsed.as_secs_f64(),
    );

    let at_the_clients =
        batch::diffie_hellman(secrets.iter().zip(answers.iter().map(|a| a.public)));
    for (client, (answer, theirs)) in answers.iter().zip(at_the_clients).enumerate() {
        match &answer.shared {
            Ok(ours) => assert_eq!(ours.as_bytes(), theirs?.as_bytes()),
            Err(error) => println!("Client {client} was refused: {error}."),
        }
    }
    println!("Every other client computed the same secret as the server.");
    Ok(())
}
