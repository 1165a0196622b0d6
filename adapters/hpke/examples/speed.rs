//! Our rate over that of hpke's own KEMs: `cargo run --release -p ladderdh-hpke --example speed`.

use std::hint::black_box;
use std::time::Instant;

use hpke::aead::AesGcm128;
use hpke::kdf::HkdfSha256;
use hpke::{Deserializable, Kem, OpModeR, OpModeS, Serializable, kem};
use ladderdh_hpke::{DhKem, Message, open_batch};

const ROUNDS: usize = 31;
const BATCH: usize = 32;
const INFO: &[u8] = b"speed";

/// An encapsulated key and a ciphertext.
type Sealed = (Vec<u8>, Vec<u8>);

fn seal<K: Kem>(recipient: &K::PublicKey) -> Sealed {
    let (enc, ciphertext) = hpke::single_shot_seal::<AesGcm128, HkdfSha256, K>(
        &OpModeS::Base,
        recipient,
        INFO,
        &[7; 256],
        &[],
    )
    .unwrap();
    (enc.to_bytes().to_vec(), ciphertext)
}

fn open<K: Kem>(recipient: &K::PrivateKey, (enc, ciphertext): &Sealed) -> Vec<u8> {
    let enc = K::EncappedKey::from_bytes(enc).unwrap();
    let mode = OpModeR::Base;
    hpke::single_shot_open::<AesGcm128, HkdfSha256, K>(
        &mode,
        recipient,
        &enc,
        INFO,
        ciphertext,
        &[],
    )
    .unwrap()
}

fn median(mut values: [f64; ROUNDS]) -> f64 {
    values.sort_by(f64::total_cmp);
    values[ROUNDS / 2]
}

fn race<Ours: DhKem, Stock: Kem>(name: &str) {
    let (private, public) = Ours::derive_keypair(INFO);
    let (stock_private, stock_public) = Stock::derive_keypair(INFO);
    let prepared = public.prepared();
    let sealed: Vec<Sealed> = (0..BATCH).map(|_| seal::<Ours>(&public)).collect();
    let messages = sealed.iter().map(|(encapped_key, ciphertext)| Message {
        encapped_key,
        info: INFO,
        ciphertext,
        aad: &[],
    });
    let messages: Vec<Message> = messages.collect();

    let each = |work: &dyn Fn(&Sealed)| sealed.iter().for_each(work);
    let contenders: [&dyn Fn(); 6] = [
        &|| each(&|_| drop(black_box(seal::<Stock>(&stock_public)))),
        &|| each(&|_| drop(black_box(seal::<Ours>(&public)))),
        &|| each(&|_| drop(black_box(seal::<Ours>(&prepared)))),
        &|| each(&|sealed| drop(black_box(open::<Stock>(&stock_private, sealed)))),
        &|| each(&|sealed| drop(black_box(open::<Ours>(&private, sealed)))),
        &|| {
            open_batch::<AesGcm128, HkdfSha256, Ours>(&OpModeR::Base, &private, &messages)
                .for_each(|opened| drop(black_box(opened.unwrap())));
        },
    ];
    let rounds = [(); ROUNDS].map(|()| {
        contenders.map(|run| {
            let start = Instant::now();
            run();
            start.elapsed().as_secs_f64() * 1e6 / BATCH as f64
        })
    });
    print!("| {name} |");
    for (theirs, ours) in [(0, 1), (0, 2), (3, 4), (4, 5)] {
        let ratio = median(rounds.map(|micros| micros[theirs] / micros[ours]));
        print!(" {ratio:.1}× ({:.0} µs) |", median(rounds.map(|micros| micros[ours])));
    }
    println!();
}

fn main() {
    println!(
        "| KEM | Seal | Seal to a prepared key | Open | Open in a batch, over our single opens |"
    );
    println!("|---|--:|--:|--:|--:|");
    race::<ladderdh_hpke::X25519HkdfSha256, kem::X25519HkdfSha256>("X25519");
    race::<ladderdh_hpke::DhP256HkdfSha256, kem::DhP256HkdfSha256>("P-256");
    race::<ladderdh_hpke::DhP384HkdfSha384, kem::DhP384HkdfSha384>("P-384");
    race::<ladderdh_hpke::DhP521HkdfSha512, kem::DhP521HkdfSha512>("P-521");
}
