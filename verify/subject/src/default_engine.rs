//! Makes one call that takes no engine, after `Engine::set_default`.

use std::hint::black_box;

use ladderdh::{Engine, EphemeralSecret, PreparedPeer, PublicKey, SecretKey, X25519, batch};

pub fn run(engine: &str, call: &str) {
    // Made under another default. Later calls must follow the new one.
    Engine::set_default(Engine::integer_only());
    let prepared = PreparedPeer::new(&SecretKey::<X25519>::from([2; 32]).public_key());
    Engine::set_default(match engine {
        "integer-only" => Engine::integer_only(),
        backend => Engine::new(backend.parse().expect("a back end")).expect("it is available"),
    });
    let (secret, peer) = (SecretKey::<X25519>::from([1; 32]), PublicKey::from([9; 32]));
    let ephemeral = EphemeralSecret::<X25519>::generate_with(|bytes| bytes.fill(1)).expect("a key");
    let call = move || match call {
        "public-key" => _ = black_box(secret.public_key()),
        "exchange" => _ = black_box(secret.diffie_hellman(&peer)),
        "ephemeral-key" => _ = black_box(ephemeral.public_key()),
        "ephemeral-exchange" => _ = black_box(ephemeral.diffie_hellman(&peer)),
        "public-keys" => _ = black_box(batch::public_keys([&secret; 8]).count()),
        "exchanges" => _ = black_box(batch::diffie_hellman([(&secret, peer); 8]).count()),
        "encapsulate" => _ = black_box(peer.encapsulate(secret)),
        "encapsulations" => _ = black_box(batch::encapsulate([(&secret, peer); 8]).count()),
        "prepared-exchange" => _ = black_box(prepared.diffie_hellman(secret)),
        "bare" => _ = black_box(ladderdh::x25519([1; 32], [9; 32])),
        _ => panic!("{call} is no call"),
    };
    // The default holds on every thread.
    std::thread::scope(|scope| _ = scope.spawn(call));
}
