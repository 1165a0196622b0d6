//! Real handshakes over loopback, against rustls's stock provider and the `openssl` program.

mod common;

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use common::{Group, IDENTITY, OURS, Version, clients, servers, stock};
use ladderdh_rustls::{SECP256R1, SECP384R1, SECP521R1, X448, X25519, X25519MLKEM768};
use ladderdh_rustls::{SECP256R1MLKEM768, SECP384R1MLKEM1024};
use rustls::crypto::{ActiveKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::version::{TLS12, TLS13};
use rustls::{Error, HandshakeKind, NamedGroup, PeerMisbehaved, Stream};
use tempfile::TempDir;

const INVALID_SHARE: Error = Error::PeerMisbehaved(PeerMisbehaved::InvalidKeyShare);
/// Only so that a broken handshake fails instead of hanging.
const PATIENCE: Duration = Duration::from_secs(300);

/// Sends a line and expects it back reversed, which is what `openssl s_server -rev` does.
fn ask(
    address: &str,
    groups: &[Group],
    version: Version,
) -> io::Result<(NamedGroup, HandshakeKind)> {
    let mut socket = TcpStream::connect(address)?;
    socket.set_read_timeout(Some(PATIENCE))?;
    let mut client = clients(groups, version)();
    let mut stream = Stream::new(&mut client, &mut socket);
    stream.write_all(b"ping\n")?;
    let mut answer = [0; 5];
    stream.read_exact(&mut answer)?;
    assert_eq!(&answer, b"gnip\n");
    Ok((client.negotiated_key_exchange_group().unwrap().name(), client.handshake_kind().unwrap()))
}

/// Answers one `ask`.
fn answer(listener: &TcpListener, groups: &[Group], version: Version) -> io::Result<NamedGroup> {
    let mut socket = accept(listener)?;
    let mut server = servers(groups, version)();
    let mut stream = Stream::new(&mut server, &mut socket);
    let mut question = [0; 5];
    stream.read_exact(&mut question)?;
    assert_eq!(&question, b"ping\n");
    stream.write_all(b"gnip\n")?;
    stream.conn.send_close_notify();
    stream.flush()?;
    Ok(server.negotiated_key_exchange_group().unwrap().name())
}

fn listen() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    (listener, address)
}

/// `TcpListener::accept` with a time limit.
fn accept(listener: &TcpListener) -> io::Result<TcpStream> {
    listener.set_nonblocking(true)?;
    let start = Instant::now();
    let (socket, _) = loop {
        match listener.accept() {
            Err(_) if start.elapsed() < PATIENCE => thread::sleep(Duration::from_millis(2)),
            result => break result?,
        }
    };
    socket.set_nonblocking(false)?;
    socket.set_read_timeout(Some(PATIENCE))?;
    Ok(socket)
}

/// What the client and the server each made of one connection.
fn connect(
    client: &[Group],
    server: &[Group],
    version: Version,
) -> (io::Result<(NamedGroup, HandshakeKind)>, io::Result<NamedGroup>) {
    let (listener, address) = listen();
    thread::scope(|scope| {
        let server = scope.spawn(|| answer(&listener, server, version));
        (ask(&address, client, version), server.join().unwrap())
    })
}

#[test]
fn every_shared_group_works_with_the_stock_provider() {
    let mut handshakes = 0;
    for ours in *OURS {
        let Some(theirs) = stock(ours.name()) else { continue };
        for version in [&TLS12, &TLS13] {
            let usable = theirs.usable_for_version(version.version);
            assert_eq!(ours.usable_for_version(version.version), usable);
            for (client, server) in [(ours, theirs), (theirs, ours)].into_iter().filter(|_| usable)
            {
                let (client, server) = connect(&[client], &[server], version);
                assert_eq!(client.unwrap(), (ours.name(), HandshakeKind::Full));
                assert_eq!(server.unwrap(), ours.name());
                handshakes += 1;
            }
        }
    }
    // Three groups in two versions and three hybrids in one, each in both roles.
    assert!(handshakes >= 18);
}

#[test]
fn a_server_without_ml_kem_takes_the_ecdh_half() {
    for (hybrid, half) in
        [(X25519MLKEM768, X25519), (SECP256R1MLKEM768, SECP256R1), (SECP384R1MLKEM1024, SECP384R1)]
    {
        let (client, _) = connect(&[hybrid, half], &[stock(half.name()).unwrap()], &TLS13);
        let (group, kind) = client.unwrap();
        assert_eq!(group, half.name());
        // rustls offers the half at once only for a group that it lists as post-quantum.
        assert_eq!(kind == HandshakeKind::Full, hybrid.name().post_quantum_secure());
    }
}

#[test]
fn a_client_changes_group_when_asked_to() {
    let server = stock(NamedGroup::secp384r1).unwrap();
    let (client, _) = connect(&[X448, SECP384R1], &[server], &TLS13);
    assert_eq!(client.unwrap(), (NamedGroup::secp384r1, HandshakeKind::FullWithHelloRetryRequest));
}

/// A peer that sends its point compressed, and is otherwise right.
#[derive(Debug)]
struct Compressing(Group);

struct CompressedShare(Box<dyn ActiveKeyExchange>, Vec<u8>);

impl SupportedKxGroup for Compressing {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        let exchange = self.0.start()?;
        let point = exchange.pub_key();
        let share = [&[2 + point[point.len() - 1] % 2], &point[1..=point.len() / 2]].concat();
        Ok(Box::new(CompressedShare(exchange, share)))
    }

    fn name(&self) -> NamedGroup {
        self.0.name()
    }
}

impl ActiveKeyExchange for CompressedShare {
    fn complete(self: Box<Self>, peer_share: &[u8]) -> Result<SharedSecret, Error> {
        self.0.complete(peer_share)
    }

    fn pub_key(&self) -> &[u8] {
        &self.1
    }

    fn group(&self) -> NamedGroup {
        self.0.group()
    }
}

#[test]
fn a_compressed_share_is_refused() {
    let cause = |error: io::Error| error.downcast::<Error>().unwrap();
    for ours in [SECP256R1, SECP384R1, SECP521R1] {
        let compressing: Group = Box::leak(Box::new(Compressing(ours)));
        for version in [&TLS12, &TLS13] {
            let (client, _) = connect(&[ours], &[compressing], version);
            assert_eq!(cause(client.unwrap_err()), INVALID_SHARE);
            let (_, server) = connect(&[compressing], &[ours], version);
            assert_eq!(cause(server.unwrap_err()), INVALID_SHARE);
        }
    }
}

#[test]
fn other_bad_shares_are_refused() {
    /// Empty, short, long, and with zeros in the point: of low order, or off the curve.
    fn spoil(group: Group, share: &[u8]) -> [Vec<u8>; 4] {
        let mut zeroed = share.to_vec();
        match group.name() {
            NamedGroup::X25519 | NamedGroup::X448 => zeroed.fill(0),
            NamedGroup::X25519MLKEM768 => zeroed[share.len() - 32..].fill(0),
            _ => zeroed[1..33].fill(0),
        }
        [vec![], share[1..].to_vec(), [share, &[0]].concat(), zeroed]
    }
    for group in *OURS {
        let client_share = group.start().unwrap().pub_key().to_vec();
        for share in spoil(group, &client_share) {
            assert_eq!(group.start_and_complete(&share).err(), Some(INVALID_SHARE), "{group:?}");
        }
        for share in spoil(group, &group.start_and_complete(&client_share).unwrap().pub_key) {
            let result = group.start().unwrap().complete(&share);
            assert_eq!(result.err(), Some(INVALID_SHARE), "{group:?}");
        }
    }
    // An ML-KEM coefficient that is not below q.
    for (group, at) in [(X25519MLKEM768, 0), (SECP256R1MLKEM768, 65), (SECP384R1MLKEM1024, 97)] {
        let mut share = group.start().unwrap().pub_key().to_vec();
        share[at..at + 2].fill(0xff);
        assert_eq!(group.start_and_complete(&share).err(), Some(INVALID_SHARE));
    }
}

fn openssl_program() -> OsString {
    env::var_os("OPENSSL").unwrap_or("openssl".into())
}

/// OpenSSL has ML-KEM from version 3.5. If `OPENSSL` names an older one, that is a failure.
fn openssl_has_ml_kem() -> bool {
    let list = Command::new(openssl_program()).args(["list", "-kem-algorithms"]).output();
    let list = list.expect("these tests need the `openssl` program").stdout;
    let has_it = String::from_utf8_lossy(&list).contains("X25519MLKEM768");
    if !has_it {
        assert!(env::var_os("OPENSSL").is_none(), "OPENSSL must name OpenSSL 3.5 or later");
        // Not `eprintln!`, which the test harness would hide.
        io::stderr()
            .write_all(b"skipped the hybrid groups: `openssl` is older than 3.5\n")
            .unwrap();
    }
    has_it
}

/// A running `openssl`, which is ended if a test fails.
struct Openssl {
    child: Child,
    _folder: TempDir,
}

impl Openssl {
    fn start(arguments: &str) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("cert.pem"), IDENTITY.cert.pem()).unwrap();
        fs::write(folder.path().join("key.pem"), IDENTITY.signing_key.serialize_pem()).unwrap();
        let mut command = Command::new(openssl_program());
        command.args(arguments.split(' ')).current_dir(&folder);
        let child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        Self { child: child.expect("these tests need the `openssl` program"), _folder: folder }
    }
}

impl Drop for Openssl {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        // The test harness shows this only for a test that failed.
        let log = self.child.stderr.take().map(io::read_to_string);
        println!("{}", log.and_then(Result::ok).unwrap_or_default());
    }
}

/// The groups that the stock provider lacks and the hybrid ones, with OpenSSL's options for them.
fn openssl_cases() -> Vec<(Group, Version, &'static str)> {
    let mut cases = vec![
        (X448, &TLS12, "-groups X448 -tls1_2"),
        (X448, &TLS13, "-groups X448 -tls1_3"),
        (SECP521R1, &TLS12, "-groups P-521 -tls1_2"),
        (SECP521R1, &TLS13, "-groups P-521 -tls1_3"),
    ];
    if openssl_has_ml_kem() {
        cases.extend([
            (X25519MLKEM768, &TLS13, "-groups X25519MLKEM768"),
            (SECP256R1MLKEM768, &TLS13, "-groups SecP256r1MLKEM768"),
            (SECP384R1MLKEM1024, &TLS13, "-groups SecP384r1MLKEM1024"),
        ]);
    }
    cases
}

#[test]
fn as_a_client_of_openssl() {
    for (group, version, options) in openssl_cases() {
        let mut server = Openssl::start(&format!(
            "s_server -accept 127.0.0.1:0 -naccept 1 -rev -cert cert.pem -key key.pem {options}"
        ));
        let lines = BufReader::new(server.child.stdout.as_mut().unwrap()).lines();
        let address = lines
            .map(Result::unwrap)
            .find_map(|line| Some(line.strip_prefix("ACCEPT ")?.to_owned()))
            .expect("openssl says where it listens");
        assert_eq!(ask(&address, &[group], version).unwrap().0, group.name());
    }
}

#[test]
fn as_a_server_for_openssl() {
    for (group, version, options) in openssl_cases() {
        let (listener, address) = listen();
        let mut client = Openssl::start(&format!(
            "s_client -connect {address} -servername localhost -quiet -verify_quiet \
             -CAfile cert.pem -verify_return_error {options}"
        ));
        client.child.stdin.as_mut().unwrap().write_all(b"ping\n").unwrap();
        assert_eq!(answer(&listener, &[group], version).unwrap(), group.name());
        assert_eq!(io::read_to_string(client.child.stdout.as_mut().unwrap()).unwrap(), "gnip\n");
    }
}
