//! Each of BER's ways to write a length gives the same key.

use ladderdh::FormatError::*;
use ladderdh::{Curve, X25519};

use crate::samples::*;

test_curves!(der: every_form_of_length);

type Writer = fn(u8, &[u8]) -> Vec<u8>;

const WRITERS: [Writer; 4] = [indefinite, padded::<2>, padded::<4>, in_pieces];

fn indefinite(tag: u8, contents: &[u8]) -> Vec<u8> {
    if tag & 0x20 == 0 { tlv(tag, &[contents]) } else { [&[tag, 0x80], contents, &[0, 0]].concat() }
}

fn padded<const LEN: usize>(tag: u8, contents: &[u8]) -> Vec<u8> {
    let length = (contents.len() as u32).to_be_bytes();
    [&[tag, 0x80 + LEN as u8], &length[4 - LEN..], contents].concat()
}

fn in_pieces(tag: u8, contents: &[u8]) -> Vec<u8> {
    let pieces: Vec<u8> = contents.chunks(20).flat_map(|piece| tlv(4, &[piece])).collect();
    if tag == 4 { indefinite(0x24, &pieces) } else { tlv(tag, &[contents]) }
}

/// PKCS#8 and SubjectPublicKeyInfo, with every value written by `write`.
fn files<C: Curve>(write: Writer) -> [(bool, Vec<u8>); 2] {
    let algorithm = write(0x30, &algorithm::<C>()[2..]);
    let point = write(3, &[&[0], public::<C>(0).as_bytes()].concat());
    let mut key = write(4, secret::<C>(0).as_bytes());
    if is_sec1::<C>() {
        let parameters = write(0xa0, &curve_oid::<C>());
        key = write(0x30, &[write(2, &[1]), key, parameters, write(0xa1, &point)].concat());
    }
    [
        (true, write(0x30, &[write(2, &[0]), algorithm.clone(), write(4, &key)].concat())),
        (false, write(0x30, &[algorithm, point].concat())),
    ]
}

fn every_form_of_length<C: Curve>() {
    for (is_secret, ber) in WRITERS.into_iter().flat_map(files::<C>) {
        let label = if is_secret { "PRIVATE KEY" } else { "PUBLIC KEY" };
        assert_holds::<C>(is_secret, &ber);
        assert_holds::<C>(is_secret, [&ber[..], b"\r\n"].concat());
        assert_holds::<C>(is_secret, pem(label, &ber));
        assert_holds::<C>(is_secret, base64url(&ber));
        for len in 16..ber.len() {
            assert_eq!(refusal::<C>(&ber[..len]), Truncated { format: "DER" }, "{len}");
        }
    }
}

#[test]
fn attributes_are_not_read() {
    let deep = (0..40).fold(vec![], |inner, _| sequence(&[&inner]));
    for attributes in [&deep[..], &[0xff; 9], &[0x24, 1, 7]] {
        let attributes = tlv(0xa0, &[attributes]);
        assert_holds::<X25519>(
            true,
            pkcs8::<X25519>(1, secret::<X25519>(0).as_bytes(), &attributes),
        );
    }
}

#[test]
fn what_ber_forbids_is_refused() {
    let start = [0x30, 0x80, 2, 1, 0];
    for (rest, problem) in [
        (&[0x30, 0x80].repeat(30_000)[..], "its values are nested too deeply"),
        (&[4, 0x80, 0, 0, 0, 0], "a plain value has no length"),
        (&[0x24, 0x80, 2, 1, 0, 0, 0, 0, 0], "a piece of a string is damaged"),
        (&[0x24, 3, 4, 9, 0, 0, 0], "a piece of a string is damaged"),
    ] {
        assert_eq!(
            refusal::<X25519>([&start, rest].concat()),
            Malformed { format: "DER", problem }
        );
    }
    let endless = [&start[..], &[4, 0x90], &[0xff; 40]].concat();
    assert_eq!(refusal::<X25519>(endless), Truncated { format: "DER" });
}
