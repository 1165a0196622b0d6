//! Full TLS 1.3 handshakes per second on one core, with our groups and with the stock ones.
//!
//! Both ends run in this thread and talk through memory, so each figure is the work of a client
//! and a server together. The two providers take turns, so that drift hits both alike.

#[path = "../tests/common/mod.rs"]
mod common;

use std::time::Instant;

use common::{Group, OURS, clients, servers, stock};
use rustls::version::TLS13;
use rustls::{Connection, HandshakeKind};

const ROUNDS: usize = 41;
const HANDSHAKES_PER_ROUND: u32 = 50;

fn main() {
    println!("| Group | ladderdh | Stock | Ratio |\n|---|--:|--:|--:|");
    for group in *OURS {
        let ours = rate_meter(group);
        let theirs = stock(group.name()).map(rate_meter);
        let rounds: Vec<_> =
            (0..ROUNDS).map(|_| (ours(), theirs.as_ref().map(|theirs| theirs()))).collect();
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

/// Each call runs one round, and returns its handshakes per second.
fn rate_meter(group: Group) -> impl Fn() -> f64 {
    let (client, server) = (clients(&[group], &TLS13), servers(&[group], &TLS13));
    move || {
        let start = Instant::now();
        for _ in 0..HANDSHAKES_PER_ROUND {
            let (mut client, mut server) = (client().into(), server().into());
            deliver(&mut client, &mut server);
            deliver(&mut server, &mut client);
            deliver(&mut client, &mut server);
            assert!(!client.is_handshaking() && !server.is_handshaking());
            assert_eq!(client.handshake_kind(), Some(HandshakeKind::Full));
        }
        f64::from(HANDSHAKES_PER_ROUND) / start.elapsed().as_secs_f64()
    }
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
