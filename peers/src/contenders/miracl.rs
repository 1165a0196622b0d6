//! miracl_core's Curve41417, which works in Edwards coordinates.

use miracl_core::c41417::{big::BIG, ecp::ECP};

use super::{Contender, Operation, array};
use crate::inputs::Inputs;

const LEN: usize = 52;

pub fn curve41417(inputs: &Inputs, operation: Operation) -> Option<Contender<'_>> {
    if inputs.curve != "X41417" {
        return None;
    }
    let public_point = |secret: &[u8]| ECP::generator().mul(&scalar(secret));
    if !operation.is_exchange() {
        return Some(Contender::single("miracl_core", move |i, sink| {
            sink(&u_coordinate(&public_point(&inputs.secrets[i])));
        }));
    }
    // It gets the peers in its own uncompressed format, which spares it a square root.
    let mut peers = vec![[0; 1 + 2 * LEN]; inputs.peers.len()];
    for (bytes, secret) in peers.iter_mut().zip(&inputs.peer_secrets) {
        public_point(secret).tobytes(bytes, false);
    }
    Some(Contender::single("miracl_core", move |i, sink| {
        sink(&u_coordinate(&ECP::frombytes(&peers[i]).mul(&scalar(&inputs.secrets[i]))));
    }))
}

fn scalar(secret: &[u8]) -> BIG {
    let mut bytes = array::<LEN>(secret);
    bytes[0] &= 248;
    bytes[LEN - 1] = bytes[LEN - 1] & 63 | 32;
    bytes.reverse();
    BIG::frombytes(&bytes)
}

/// u = (Z + Y) / (Z − Y): one inversion, as its own encoding would take.
fn u_coordinate(point: &ECP) -> [u8; LEN] {
    let (mut sum, mut difference) = (point.getpz(), point.getpz());
    sum.add(&point.getpy());
    sum.norm();
    difference.sub(&point.getpy());
    difference.inverse(None);
    sum.mul(&difference);
    sum.reduce();
    let mut bytes = [0; LEN];
    sum.tobytes(&mut bytes);
    bytes.reverse();
    bytes
}
