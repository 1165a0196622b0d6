//! `parse` on damaged files: no panic, no secret in an error, and no wrong key that could be told.

use ladderdh::{Curve, P256, P521, X25519};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::samples::*;

#[derive(Clone, Debug)]
enum Edit {
    Flip(u8),
    Insert(u8),
    Remove(usize),
    Repeat(usize),
    Cut,
}

fn edits() -> impl Strategy<Value = Vec<(Index, Edit)>> {
    let meaningful = select(&b"\0\x02\x04\x06\x30\x80\x81\xa0\xa1\xff\n \"\\-=:x{}"[..]);
    let edit = prop_oneof![
        (0..8u8).prop_map(Edit::Flip),
        prop_oneof![meaningful, any::<u8>()].prop_map(Edit::Insert),
        (1..9usize).prop_map(Edit::Remove),
        (1..99usize).prop_map(Edit::Repeat),
        Just(Edit::Cut),
    ];
    vec((any::<Index>(), edit), 1..4)
}

fn damage(file: &[u8], edits: &[(Index, Edit)]) -> Vec<u8> {
    let mut file = file.to_vec();
    for (at, edit) in edits {
        let len = file.len();
        let at = at.index(len + 1);
        match *edit {
            Edit::Flip(bit) => file[at..].iter_mut().take(1).for_each(|byte| *byte ^= 1 << bit),
            Edit::Insert(byte) => file.insert(at, byte),
            Edit::Remove(count) => drop(file.drain(at..len.min(at + count))),
            Edit::Repeat(count) => file = [&file[..len.min(at + count)], &file[at..]].concat(),
            Edit::Cut => file.truncate(at),
        }
    }
    file
}

fn survives<C: Curve>() {
    let (samples, key) = (samples::<C>(), secret::<C>(0));
    let spellings = [key.to_hex(), key.to_base64(), format!("{:?}", key.as_bytes()).into()];
    let config = ProptestConfig {
        failure_persistence: None,
        rng_seed: RngSeed::Fixed(7748),
        ..ProptestConfig::default()
    };
    proptest!(config, |(edits in edits())| {
        for sample in &samples {
            let file = damage(&sample.bytes, &edits);
            let secret = read::<C>(true, &file);
            for error in [&secret, &read::<C>(false, &file)].into_iter().filter_map(|read| read.as_ref().err()) {
                let shown = format!("{error} {error:?}");
                for spelling in &spellings {
                    prop_assert!((8..spelling.len()).all(|end| !shown.contains(&spelling[end - 8..end])));
                }
            }
            // These files store the public key too, so damage to the secret must show.
            let is_checked = sample.is_typed() && is_sec1::<C>();
            if let (true, Ok(secret)) = (is_checked, secret) {
                prop_assert_eq!(secret, key.as_bytes());
            }
        }
    });
}

#[test]
fn damaged_files() {
    survives::<X25519>();
    survives::<P256>();
    survives::<P521>();
}
