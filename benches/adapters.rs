//! Each adapter's calls, beside those that it replaces. `tokio.rs` has that adapter's.

mod race;

use std::hash::{BuildHasher, RandomState};
use std::hint::black_box;

use hpke::aead::AesGcm128;
use hpke::kdf::HkdfSha256;
use hpke::{Deserializable, Kem, OpModeR, OpModeS, Serializable, kem};
use ladderdh_hpke::{DhKem, Message, open_batch, setup_receiver_batch};
use rustls::crypto::{SupportedKxGroup, ring::kx_group};
use snow::params::DHChoice;
use snow::resolvers::{CryptoResolver, DefaultResolver};

use crate::race::{Race, Row};

const INFO: &[u8] = b"speed";

fn main() {
    let race = &Race::from_arguments();

    kem::<ladderdh_hpke::X25519HkdfSha256, kem::X25519HkdfSha256>(race, "X25519");
    kem::<ladderdh_hpke::DhP256HkdfSha256, kem::DhP256HkdfSha256>(race, "P-256");
    kem::<ladderdh_hpke::DhP384HkdfSha384, kem::DhP384HkdfSha384>(race, "P-384");
    kem::<ladderdh_hpke::DhP521HkdfSha512, kem::DhP521HkdfSha512>(race, "P-521");
    kem_batches::<ladderdh_hpke::X448HkdfSha512>(race, "hpke/X448");

    // The adapter's example `handshake_rate` races all but two of these against aws-lc-rs.
    group(race, ladderdh_rustls::X25519, Some(kx_group::X25519));
    group(race, ladderdh_rustls::SECP256R1, Some(kx_group::SECP256R1));
    group(race, ladderdh_rustls::SECP384R1, Some(kx_group::SECP384R1));
    group(race, ladderdh_rustls::X448, None);
    group(race, ladderdh_rustls::SECP521R1, None);
    group(race, ladderdh_rustls::X25519MLKEM768, None);
    group(race, ladderdh_rustls::SECP256R1MLKEM768, None);
    group(race, ladderdh_rustls::SECP384R1MLKEM1024, None);

    for choice in [DHChoice::Curve25519, DHChoice::P256, DHChoice::Curve448] {
        noise(race, choice);
    }
    dalek(race);
}

/// A recipient, a sender, and a message from one to the other in `Base` or `Auth` mode.
struct Parties<K: Kem> {
    private: K::PrivateKey,
    public: K::PublicKey,
    sending: OpModeS<'static, K>,
    receiving: OpModeR<'static, K>,
    plaintext: Vec<u8>,
    enc: Vec<u8>,
    ciphertext: Vec<u8>,
}

impl<K: Kem> Parties<K> {
    fn new(is_auth: bool, len: usize) -> Self {
        let [(private, public), sender] = [INFO, b"sender"].map(K::derive_keypair);
        let (receiving, sending) = match is_auth {
            true => (OpModeR::Auth(sender.1.clone()), OpModeS::Auth(sender)),
            false => (OpModeR::Base, OpModeS::Base),
        };
        let (plaintext, enc, ciphertext) = (vec![7; len], vec![], vec![]);
        let parties = Self { private, public, sending, receiving, plaintext, enc, ciphertext };
        let (enc, ciphertext) = parties.seal(&parties.public);
        Self { enc: enc.to_bytes().to_vec(), ciphertext, ..parties }
    }

    fn seal(&self, to: &K::PublicKey) -> (K::EncappedKey, Vec<u8>) {
        let seal = hpke::single_shot_seal::<AesGcm128, HkdfSha256, K>;
        seal(&self.sending, to, INFO, &self.plaintext, &[]).unwrap()
    }

    fn open(&self) -> Vec<u8> {
        let enc = K::EncappedKey::from_bytes(&self.enc).unwrap();
        let open = hpke::single_shot_open::<AesGcm128, HkdfSha256, K>;
        open(&self.receiving, &self.private, &enc, INFO, &self.ciphertext, &[]).unwrap()
    }
}

fn kem<Ours: DhKem, Stock: Kem>(race: &Race, name: &str) {
    let name = &format!("hpke/{name}");
    let (ours, stock) = (Parties::<Ours>::new(false, 0), Parties::<Stock>::new(false, 0));
    let (private, public) = (ours.private.to_bytes(), ours.public.to_bytes());
    race.row(name, "gen_keypair", Ours::gen_keypair).beside("hpke", Stock::gen_keypair);
    race.row(name, "derive_keypair", || Ours::derive_keypair(INFO))
        .beside("hpke", || Stock::derive_keypair(INFO));
    race.row(name, "sk_to_pk", || Ours::sk_to_pk(&ours.private))
        .beside("hpke", || Stock::sk_to_pk(&stock.private));
    race.row(name, "PrivateKey::from_bytes", || Ours::PrivateKey::from_bytes(&private))
        .beside("hpke", || Stock::PrivateKey::from_bytes(&private));
    race.row(name, "PrivateKey::to_bytes", || ours.private.to_bytes())
        .beside("hpke", || stock.private.to_bytes());
    race.row(name, "PublicKey::from_bytes", || Ours::PublicKey::from_bytes(&public))
        .beside("hpke", || Stock::PublicKey::from_bytes(&public));
    race.row(name, "PublicKey::to_bytes", || ours.public.to_bytes())
        .beside("hpke", || stock.public.to_bytes());

    let prepared = ours.public.prepared();
    for (mode, is_auth, len) in
        [("Base", false, 256), ("Base", false, 1 << 16), ("Auth", true, 256)]
    {
        let (ours, stock) =
            (Parties::<Ours>::new(is_auth, len), Parties::<Stock>::new(is_auth, len));
        let call = |call| format!("{call}, {mode}, {len} bytes");
        race.row(name, &call("seal"), || ours.seal(&ours.public))
            .beside("hpke", || stock.seal(&stock.public));
        race.row(name, &call("seal to a prepared key"), || ours.seal(&prepared))
            .beside("hpke", || stock.seal(&stock.public));
        race.row(name, &call("open"), || ours.open()).beside("hpke", || stock.open());
    }
    kem_batches::<Ours>(race, name);
}

/// What only our KEMs have. Times are for one message of 256 bytes.
fn kem_batches<K: DhKem>(race: &Race, name: &str) {
    let [base, auth] = [false, true].map(|is_auth| Parties::<K>::new(is_auth, 256));
    race.row(name, "prepared", || base.public.prepared());
    race.row(name, "seal, Auth", || auth.seal(&auth.public))
        .beside("our Base mode", || base.seal(&base.public));
    race.row(name, "open, Auth", || auth.open()).beside("our Base mode", || base.open());

    let Parties { private, receiving, enc, ciphertext, .. } = &base;
    for len in [1, 32] {
        let messages = vec![Message { encapped_key: enc, info: INFO, ciphertext, aad: &[] }; len];
        let opened = || open_batch::<AesGcm128, HkdfSha256, K>(receiving, private, &messages);
        race.row(name, &format!("open_batch of {len}"), || {
            assert!(opened().all(|text| text.is_ok()))
        })
        .per(len)
        .beside("our single opens", || (0..len).for_each(|_| _ = black_box(base.open())));

        let senders = vec![(enc, INFO); len];
        let contexts =
            || setup_receiver_batch::<AesGcm128, HkdfSha256, K>(receiving, private, &senders);
        let call = format!("setup_receiver_batch of {len}");
        race.row(name, &call, || assert!(contexts().all(|context| black_box(context).is_ok())))
            .per(len);
    }
}

/// Puts `theirs` beside the row, if there is such a rival.
fn beside_any<'a, T>(row: Row<'a>, rival: &'a str, theirs: Option<impl FnMut() -> T + 'a>) {
    if let Some(theirs) = theirs {
        row.beside(rival, theirs);
    }
}

type Group = &'static dyn SupportedKxGroup;

fn group(race: &Race, ours: Group, ring: Option<Group>) {
    let name = &format!("rustls/{:?}", ours.name());
    let client = ours.start().unwrap();
    let server = ours.start_and_complete(client.pub_key()).unwrap();
    let calls: [(&str, &dyn Fn(Group)); 3] = [
        ("start", &|group| drop(group.start().unwrap())),
        ("start, then complete", &|group| {
            drop(group.start().unwrap().complete(&server.pub_key).unwrap())
        }),
        ("start_and_complete", &|group| drop(group.start_and_complete(client.pub_key()).unwrap())),
    ];
    for (call, work) in calls {
        beside_any(
            race.row(name, call, || work(ours)),
            "ring",
            ring.map(|ring| move || work(ring)),
        );
    }
}

fn noise(race: &Race, choice: DHChoice) {
    let name = &format!("snow/{choice:?}");
    let mut ours = ladderdh_snow::Resolver.resolve_dh(&choice).unwrap();
    let mut stock = DefaultResolver.resolve_dh(&choice);
    let random = || DefaultResolver.resolve_rng().unwrap();
    let secret = vec![7; ours.priv_len()];
    ours.set(&secret);
    let peer = ours.pubkey().to_vec();

    let theirs = stock.as_mut().map(|stock| || stock.set(&secret));
    beside_any(race.row(name, "set", || ours.set(&secret)), "snow", theirs);
    let theirs = stock.as_mut().map(|stock| || stock.generate(&mut *random()).unwrap());
    beside_any(
        race.row(name, "generate", || ours.generate(&mut *random()).unwrap()),
        "snow",
        theirs,
    );
    let theirs = stock.as_ref().map(|stock| || stock.dh(&peer, &mut [0; 65]).unwrap());
    beside_any(race.row(name, "dh", || ours.dh(&peer, &mut [0; 65]).unwrap()), "snow", theirs);
}

/// The code of both facades.
fn dalek(race: &Race) {
    use ladderdh_dalek_shared::{Key, PublicKey};
    use x25519_dalek::StaticSecret;

    let (bytes, state) = (black_box([7; 32]), RandomState::new());
    let (key, their_key) = (Key::from(bytes), StaticSecret::from(bytes));
    let (peer, their_peer) = (PublicKey::from(bytes), x25519_dalek::PublicKey::from(bytes));
    macro_rules! row {
        ($call:literal, $ours:expr, $theirs:expr) => {
            race.row("x25519-dalek", $call, || $ours).beside("x25519-dalek", || $theirs)
        };
    }
    row!("StaticSecret::from", Key::from(bytes), StaticSecret::from(bytes));
    row!("StaticSecret::clone", key.clone(), their_key.clone());
    row!("PublicKey::from", key.public_key(), x25519_dalek::PublicKey::from(&their_key));
    row!("PublicKey::eq", peer == black_box(peer), their_peer == black_box(their_peer));
    row!("PublicKey::hash", state.hash_one(peer), state.hash_one(their_peer));
    row!("diffie_hellman", key.diffie_hellman(&peer), their_key.diffie_hellman(&their_peer));
    row!("x25519", ladderdh_dalek_shared::x25519(bytes, bytes), x25519_dalek::x25519(bytes, bytes));
}
