//! What the README says of the order of groups, against rustls's two stock servers.

#[allow(dead_code, reason = "the handshake tests use the rest")]
mod common;

use common::{Group, clients, servers, stock};
use ladderdh_rustls::{
    SECP256R1, SECP256R1MLKEM768, SECP384R1, SECP384R1MLKEM1024, X25519, X25519MLKEM768,
};
use rustls::crypto::{aws_lc_rs, ring};
use rustls::version::TLS13;
use rustls::{Connection, HandshakeKind, NamedGroup};

/// The group that was chosen, and the round trips that the handshake took.
fn connect(client: &[Group], server: &[Group]) -> (NamedGroup, u8) {
    let mut from = Connection::from(clients(client, &TLS13)());
    let mut to = Connection::from(servers(server, &TLS13)());
    while from.is_handshaking() || to.is_handshaking() {
        let mut flight = Vec::new();
        assert!(from.write_tls(&mut flight).unwrap() > 0);
        let mut unread = &flight[..];
        while !unread.is_empty() {
            to.read_tls(&mut unread).unwrap();
            to.process_new_packets().unwrap();
        }
        (from, to) = (to, from);
    }
    let is_retried = from.handshake_kind() == Some(HandshakeKind::FullWithHelloRetryRequest);
    (from.negotiated_key_exchange_group().unwrap().name(), 1 + u8::from(is_retried))
}

fn only(group: Group) -> [Group; 1] {
    [stock(group.name()).unwrap()]
}

fn names(groups: &[Group]) -> Vec<NamedGroup> {
    groups.iter().map(|group| group.name()).collect()
}

#[test]
fn the_readmes_order_is_the_stock_one() {
    let line = "kx_groups = vec![X25519MLKEM768, SECP384R1, X25519, SECP256R1];";
    assert!(include_str!("../README.md").contains(line));
    let ours = [X25519MLKEM768, SECP384R1, X25519, SECP256R1];
    assert_eq!(names(&ours), names(aws_lc_rs::DEFAULT_KX_GROUPS));
}

#[test]
fn the_table_of_round_trips() {
    let servers = [aws_lc_rs::DEFAULT_KX_GROUPS, ring::DEFAULT_KX_GROUPS, &only(X25519)];
    for (client, round_trips) in [
        (&[X25519MLKEM768, SECP384R1, X25519, SECP256R1][..], [1, 1, 2]),
        (&[X25519MLKEM768, X25519, SECP256R1, SECP384R1], [1, 2, 1]),
        (&[X25519MLKEM768, X25519, SECP256R1], [1, 1, 1]),
    ] {
        assert_eq!(servers.map(|server| connect(client, server).1), round_trips, "{client:?}");
    }
}

#[test]
fn a_server_goes_by_rank_and_then_by_the_clients_order() {
    let chosen = |client: &[Group], server: &[Group]| connect(client, server).0;
    let all = [X25519, SECP256R1, SECP384R1, X25519MLKEM768];
    assert_eq!(chosen(&all, &all), NamedGroup::X25519MLKEM768);
    assert_eq!(chosen(&all[..3], &all), NamedGroup::secp384r1);
    for large in [ladderdh_rustls::SECP521R1, ladderdh_rustls::X448] {
        assert_eq!(chosen(&[X25519, large, SECP384R1], &[SECP384R1, large, X25519]), large.name());
    }
    assert_eq!(chosen(&[SECP256R1, X25519], &all), NamedGroup::secp256r1);
}

#[test]
fn the_ecdh_half_is_offered_only_as_the_first_classical_group() {
    for (hybrid, half, other) in
        [(X25519MLKEM768, X25519, SECP256R1), (SECP256R1MLKEM768, SECP256R1, X25519)]
    {
        assert_eq!(connect(&[hybrid, half, other], &only(half)), (half.name(), 1));
        assert_eq!(connect(&[hybrid, other, half], &only(half)), (half.name(), 2));
    }
    assert_eq!(connect(&[SECP384R1MLKEM1024, SECP384R1], &only(SECP384R1)).1, 2);
}
