//! The firmware's cases with the feature `hpke`: each call of the adapter, and of the stock KEM.

use core::alloc::{GlobalAlloc, Layout};
use core::hint::black_box;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use hpke::aead::{Aead, AesGcm256, ChaCha20Poly1305};
use hpke::kdf::{HkdfSha256, HkdfSha512, Kdf};
use hpke::{Deserializable, Kem, OpModeR, OpModeS, Serializable};
use ladderdh_hpke::{DhKem, Message, open_batch};

use crate::print_case;
use replay::Replay;

#[path = "../../../../subject/src/forms/replay.rs"]
mod replay;

pub fn cases() {
    #[cfg(feature = "x25519")]
    both::<ladderdh_hpke::X25519HkdfSha256, hpke::kem::X25519HkdfSha256>("x25519");
    #[cfg(feature = "p256")]
    both::<ladderdh_hpke::DhP256HkdfSha256, hpke::kem::DhP256HkdfSha256>("p256");
}

/// What a call is given. All of it but `peer` comes of `ikm`.
struct Given<K: Kem> {
    ikm: [u8; 32],
    private: K::PrivateKey,
    peer: K::PublicKey,
    enc: K::EncappedKey,
}

type Call<K> = (&'static str, fn(&Given<K>));

fn both<Ours: DhKem, Stock: Kem>(curve: &str) {
    run::<Stock>(curve, "stock", &calls());
    run::<Stock>(
        curve,
        "stock",
        &[
            ("batch-chacha", open::<_, ChaCha20Poly1305, HkdfSha256>),
            ("batch-aes", open::<_, AesGcm256, HkdfSha512>),
        ],
    );
    run::<Ours>(curve, "ours", &calls());
    run::<Ours>(
        curve,
        "ours",
        &[
            ("batch-chacha", open_as_batch::<_, ChaCha20Poly1305, HkdfSha256>),
            ("batch-aes", open_as_batch::<_, AesGcm256, HkdfSha512>),
        ],
    );
}

fn calls<K: Kem>() -> [Call<K>; 7] {
    [
        ("derive", |it| _ = black_box(&K::derive_keypair(&it.ikm))),
        ("from-bytes", |it| _ = black_box(&K::PrivateKey::from_bytes(&it.ikm))),
        ("to-bytes", |it| _ = black_box(black_box(&mut it.private.to_bytes()).fill(0))),
        ("encap", |it| _ = black_box(&K::encap_with_rng(&it.peer, None, &mut Replay(&it.ikm)))),
        ("decap", |it| _ = black_box(&K::decap(&it.private, None, &it.enc))),
        ("single-shot seal", |it| {
            let seal = hpke::single_shot_seal_with_rng::<ChaCha20Poly1305, HkdfSha256, K>;
            black_box(&seal(&OpModeS::Base, &it.peer, b"", &[1; 99], b"", &mut Replay(&it.ikm)));
        }),
        ("single-shot open", open::<K, ChaCha20Poly1305, HkdfSha256>),
    ]
}

/// The tag is wrong, which is found with the AEAD's key.
fn open<K: Kem, A: Aead, F: Kdf>(given: &Given<K>) {
    let open = hpke::single_shot_open::<A, F, K>;
    black_box(&open(&OpModeR::Base, &given.private, &given.enc, b"", &[1; 99], b""));
}

fn open_as_batch<K: DhKem, A: Aead, F: Kdf>(given: &Given<K>) {
    let encapped_key = &given.enc.to_bytes();
    let messages = [Message { encapped_key, info: b"", ciphertext: &[1; 99], aad: b"" }; 2];
    black_box(open_batch::<A, F, K>(&OpModeR::Base, &given.private, &messages).count());
}

#[inline(never)]
fn run<K: Kem>(curve: &str, whose: &str, calls: &[Call<K>]) {
    for (name, call) in calls {
        print_case(format_args!("{curve} {name} {whose}"), |seed, watch| {
            HEAP.used.store(0, Relaxed);
            let ikm = core::array::from_fn(|at| crate::key_byte(seed, at));
            let ((private, public), peer) = (K::derive_keypair(&ikm), K::derive_keypair(b"peer").1);
            let enc = K::EncappedKey::from_bytes(&peer.to_bytes()).expect("it is a key");
            let given = Given::<K> { ikm, private, peer, enc };
            watch(&|| call(&given));
            let read = K::PrivateKey::from_bytes(&ikm).expect("the bytes make a key");
            [public, K::sk_to_pk(&read)].map(|key| key.to_bytes()).concat()
        });
    }
}

/// Frees nothing. Each run starts it anew, so that both runs of a case see the same addresses.
struct Heap {
    used: AtomicUsize,
}

#[global_allocator]
static HEAP: Heap = Heap { used: AtomicUsize::new(0) };

// SAFETY: the RAM above the stack of `firmware.ld` has no other use, and no block needs more alignment.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        (0x2010_0000 + self.used.fetch_add(layout.size().next_multiple_of(64), Relaxed)) as _
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}
