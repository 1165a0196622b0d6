//! Key exchanges and full TLS 1.3 handshakes per second on one core, with our groups and with the
//! stock ones. An argument, such as `avx2`, forces a back end.
//!
//! Both ends run in this thread and talk through memory, so each figure is the work of a client
//! and a server together. The two providers take turns, so that drift hits both alike.

#[path = "../tests/common/mod.rs"]
mod common;

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use common::{Group, OURS, clients, servers, stock};
use ladderdh::Engine;
use rustls::version::TLS13;
use rustls::{Connection, HandshakeKind};

const ROUNDS: usize = 41;
const RUNS_PER_ROUND: u32 = 50;

type Run = Box<dyn Fn()>;

fn main() -> Result<(), Box<dyn Error>> {
    if let Some(backend) = std::env::args().nth(1) {
        Engine::set_default(Engine::new(backend.parse()?)?);
    }
    table("Key exchanges", key_exchange);
    table("Handshakes", handshake);
    Ok(())
}

fn table(title: &str, run_of: fn(Group) -> Run) {
    println!("\n| {title} | ladderdh | Stock | Ratio |\n|---|--:|--:|--:|");
    for group in *OURS {
        let ours = run_of(group);
        let theirs = stock(group.name()).map(run_of);
        let rounds: Vec<_> =
            (0..ROUNDS).map(|_| (rate(&ours), theirs.as_ref().map(rate))).collect();
        let column = |decimals, figure: fn(f64, Option<f64>) -> Option<f64>| {
            let mut figures: Vec<_> = rounds.iter().filter_map(|&(a, b)| figure(a, b)).collect();
            figures.sort_by(f64::total_cmp);
            figures.get(ROUNDS / 2).map_or("none".into(), |median| format!("{median:.decimals$}"))
        };
        println!(
            "| {:?} | {} | {} | {} |",
            group.name(),
            column(0, |ours, _| Some(ours)),
            column(0, |_, theirs| theirs),
            column(2, |ours, theirs| Some(ours / theirs?)),
        );
    }
}

/// Runs per second, in one round.
fn rate(run: &Run) -> f64 {
    let start = Instant::now();
    (0..RUNS_PER_ROUND).for_each(|_| run());
    f64::from(RUNS_PER_ROUND) / start.elapsed().as_secs_f64()
}

fn key_exchange(group: Group) -> Run {
    Box::new(move || {
        let client = group.start().unwrap();
        let server = group.start_and_complete(client.pub_key()).unwrap();
        black_box(client.complete(&server.pub_key).unwrap());
    })
}

fn handshake(group: Group) -> Run {
    let (client, server) = (clients(&[group], &TLS13), servers(&[group], &TLS13));
    Box::new(move || {
        let (mut client, mut server) = (client().into(), server().into());
        deliver(&mut client, &mut server);
        deliver(&mut server, &mut client);
        deliver(&mut client, &mut server);
        assert!(!client.is_handshaking() && !server.is_handshaking());
        assert_eq!(client.handshake_kind(), Some(HandshakeKind::Full));
    })
}

fn deliver(from: &mut Connection, to: &mut Connection) {
    let mut flight = Vec::new();
    while from.wants_write() {
        from.write_tls(&mut flight).unwrap();
    }
    let mut unread = &flight[..];
    while !unread.is_empty() {
        to.read_tls(&mut unread).unwrap();
        to.process_new_packets().unwrap();
    }
}
