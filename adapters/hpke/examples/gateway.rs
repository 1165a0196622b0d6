//! An HPKE gateway on tokio, with clients that try it and time it over loopback:
//! `cargo run --release -p ladderdh-hpke --features tokio --example gateway`.
//!
//! A frame is a big-endian `u16` length and that many bytes. A request is an encapsulated key and a
//! ciphertext. A response is a nonce and a ciphertext, under a key that both ends export from the
//! request's context. As in Oblivious HTTP, a request can be replayed.
//!
//! A copy of this file needs `chacha20poly1305` with `zeroize`, `getrandom`, `hpke` with `getrandom`,
//! `ladderdh-hpke` with `tokio`, `tokio` with `full`, and `zeroize`.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use chacha20poly1305::aead::Aead as _;
use chacha20poly1305::{ChaCha20Poly1305, KeyInit};
use hpke::aead::AeadCtxR;
use hpke::kdf::HkdfSha256 as Kdf;
use hpke::{Deserializable, HpkeError, Kem as _, OpModeR, OpModeS, Serializable};
use ladderdh_hpke::{EncappedKey, PrivateKey, PublicKey, Receiver, X25519HkdfSha256 as Kem};
use tokio::io::{AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};
use zeroize::Zeroizing;

type Aead = hpke::aead::ChaCha20Poly1305;
type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;
type Connection = BufReader<TcpStream>;

const INFO: &[u8] = b"gateway request";
const RESPONSE_LABEL: &[u8] = b"gateway response";
const NONCE_LEN: usize = 12;
/// Each has one request at a time, so this also bounds the queue.
const MOST_CONNECTIONS: usize = 512;
/// For a client to send a request and take its response.
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Clone)]
enum Key {
    Batched(Receiver<Kem>),
    /// Only to compare with. A copy needs just the `Receiver`.
    Single(PrivateKey<Kem>),
}

/// What the gateway is in front of.
async fn application(request: Vec<u8>) -> Vec<u8> {
    request.to_ascii_uppercase()
}

async fn serve(listener: TcpListener, key: Key) -> Result<()> {
    let places = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    loop {
        let place = places.clone().acquire_owned().await?;
        let Ok((stream, _)) = listener.accept().await else {
            // It may be out of file descriptors for a while.
            sleep(Duration::from_millis(100)).await;
            continue;
        };
        let (mut connection, key) = (BufReader::new(stream), key.clone());
        tokio::spawn(async move {
            // Any failure closes this connection alone, and tells the client nothing more.
            while let Ok(Ok(())) = timeout(PATIENCE, answer(&mut connection, &key)).await {}
            drop(place);
        });
    }
}

async fn answer(connection: &mut Connection, key: &Key) -> Result<()> {
    let frame = read_frame(connection).await?;
    let (enc, ciphertext) =
        frame.split_at_checked(EncappedKey::<Kem>::size()).ok_or("too short")?;
    let open = |mut context: AeadCtxR<Aead, Kdf, Kem>| {
        let request = context.open(ciphertext, b"")?;
        Ok((request, response_cipher(|key| context.export(RESPONSE_LABEL, key))?))
    };
    let (request, cipher) = match key {
        Key::Batched(receiver) => receiver.receive(&OpModeR::Base, enc, INFO, open).await?,
        Key::Single(key) => {
            open(hpke::setup_receiver(&OpModeR::Base, key, &EncappedKey::from_bytes(enc)?, INFO)?)?
        }
    };
    let response = application(request).await;

    // Random, since a replayed request gives the same key.
    let mut nonce = [0; NONCE_LEN];
    getrandom::fill(&mut nonce)?;
    write_frame(connection, [&nonce, &cipher.encrypt(&nonce.into(), &response[..])?]).await
}

/// Boxed, so that a move leaves no copy of its key.
fn response_cipher(
    export: impl FnOnce(&mut [u8]) -> std::result::Result<(), HpkeError>,
) -> std::result::Result<Box<ChaCha20Poly1305>, HpkeError> {
    let mut key = Zeroizing::new([0; 32]);
    export(&mut *key)?;
    Ok(Box::new(ChaCha20Poly1305::new((&*key).into())))
}

async fn read_frame(connection: &mut Connection) -> Result<Vec<u8>> {
    let mut frame = vec![0; connection.read_u16().await?.into()];
    connection.read_exact(&mut frame).await?;
    Ok(frame)
}

async fn write_frame(connection: &mut Connection, [head, body]: [&[u8]; 2]) -> Result<()> {
    let length = u16::try_from(head.len() + body.len())?.to_be_bytes();
    Ok(connection.write_all(&[&length, head, body].concat()).await?)
}

/// A client's side of one request.
struct Request {
    enc: Vec<u8>,
    ciphertext: Vec<u8>,
    response_cipher: Box<ChaCha20Poly1305>,
}

impl Request {
    fn seal(gateway: &PublicKey<Kem>, text: &[u8]) -> Result<Self> {
        let (enc, mut context) =
            hpke::setup_sender::<Aead, Kdf, Kem>(&OpModeS::Base, gateway, INFO)?;
        Ok(Self {
            enc: enc.to_bytes().to_vec(),
            ciphertext: context.seal(text, b"")?,
            response_cipher: response_cipher(|key| context.export(RESPONSE_LABEL, key))?,
        })
    }

    async fn send(&self, connection: &mut Connection) -> Result<Vec<u8>> {
        write_frame(connection, [&self.enc, &self.ciphertext]).await?;
        let frame = read_frame(connection).await?;
        let (nonce, ciphertext) = frame.split_first_chunk::<NONCE_LEN>().ok_or("too short")?;
        Ok(self.response_cipher.decrypt(nonce.into(), ciphertext)?)
    }
}

async fn connect(gateway: SocketAddr) -> Result<Connection> {
    Ok(BufReader::new(TcpStream::connect(gateway).await?))
}

/// Starts a gateway on loopback, on one thread of its own.
async fn start(key: Key) -> Result<SocketAddr> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?.into_std()?;
    let address = listener.local_addr()?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let gateway = async { serve(TcpListener::from_std(listener)?, key).await };
    std::thread::spawn(move || runtime.block_on(gateway));
    Ok(address)
}

/// Requests a second, from so many `clients`, each of which sends one request again and again.
async fn rate(gateway: SocketAddr, key: &PublicKey<Kem>, clients: usize) -> Result<f64> {
    let mut ready = Vec::new();
    for _ in 0..clients {
        ready.push((Request::seal(key, &[b'a'; 256])?, connect(gateway).await?));
    }
    let start = Instant::now();
    let client = |(request, mut connection): (Request, Connection)| async move {
        let mut answered = 0.0;
        while answered == 0.0 || start.elapsed() < Duration::from_millis(100) {
            assert_eq!(request.send(&mut connection).await?, [b'A'; 256]);
            answered += 1.0;
        }
        Result::Ok(answered)
    };
    let answered = tokio::task::JoinSet::from_iter(ready.into_iter().map(client)).join_all().await;
    Ok(answered.into_iter().sum::<Result<f64>>()? / start.elapsed().as_secs_f64())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let (private, public) = Kem::gen_keypair();
    let single = start(Key::Single(private.clone())).await?;
    let batched = start(Key::Batched(Receiver::new(private))).await?;
    for clients in [1, 8, 64] {
        let mut rounds = Vec::new();
        for _ in 0..15 {
            let before = rate(single, &public, clients).await?;
            rounds.push((rate(batched, &public, clients).await? / before, before));
        }
        rounds.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (gain, before) = rounds[rounds.len() / 2];
        println!("{clients:2} clients: {gain:.2} times the {before:.0} requests/s of single calls");
    }
    Ok(())
}

#[tokio::test]
async fn a_bad_request_closes_only_its_own_connection() -> Result<()> {
    let (private, public) = Kem::gen_keypair();
    for key in [Key::Single(private.clone()), Key::Batched(Receiver::new(private))] {
        let (gateway, mut clients) = (start(key).await?, tokio::task::JoinSet::new());
        let _silent = connect(gateway).await?;
        for client in 0..40 {
            let mut request = Request::seal(&public, format!("client {client}").as_bytes())?;
            match client % 8 {
                0 => request.enc.fill(0),
                1 => request.ciphertext[0] ^= 1,
                2 => request.enc.clear(),
                _ => {}
            }
            let expected = (client % 8 > 2).then(|| format!("CLIENT {client}").into_bytes());
            let mut connection = connect(gateway).await?;
            clients.spawn(async move {
                for _ in 0..2 {
                    assert_eq!(request.send(&mut connection).await.ok(), expected);
                }
            });
        }
        clients.join_all().await;
    }
    Ok(())
}
