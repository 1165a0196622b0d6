//! QUIC connections with quinn on ring: our X25519MLKEM768 against ring's own X25519.
//!
//! Both ends run in this thread and talk over loopback. The two groups take turns.

use std::error::Error;
use std::sync::Arc;
use std::time::Instant;

use quinn::Endpoint;
use quinn::crypto::rustls::{QuicClientConfig, QuicServerConfig};
use rustls::client::Resumption;
use rustls::crypto::{CryptoProvider, SupportedKxGroup, ring};
use rustls::pki_types::PrivateKeyDer;
use rustls::version::TLS13;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;
type Group = &'static dyn SupportedKxGroup;

const ROUNDS: usize = 41;
const CONNECTIONS_PER_ROUND: u32 = 50;

struct Ends {
    client: Endpoint,
    server: Endpoint,
}

impl Ends {
    /// Each end knows only the group that it is given.
    fn new(client_group: Group, server_group: Group) -> Result<Self> {
        #[allow(deprecated, reason = "rustls warns that ring has no post-quantum group")]
        let provider =
            |group| Arc::new(CryptoProvider { kx_groups: vec![group], ..ring::default_provider() });
        let key = rcgen::KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256)?;
        let certificate = rcgen::CertificateParams::new(["localhost".into()])?.self_signed(&key)?;
        let key = PrivateKeyDer::Pkcs8(key.serialize_der().into());
        let mut roots = rustls::RootCertStore::empty();
        roots.add(certificate.der().clone())?;

        let tls = rustls::ServerConfig::builder_with_provider(provider(server_group))
            .with_protocol_versions(&[&TLS13])?
            .with_no_client_auth()
            .with_single_cert(vec![certificate.der().clone()], key)?;
        let config = quinn::ServerConfig::with_crypto(Arc::new(QuicServerConfig::try_from(tls)?));
        let server = Endpoint::server(config, "127.0.0.1:0".parse()?)?;

        let mut tls = rustls::ClientConfig::builder_with_provider(provider(client_group))
            .with_protocol_versions(&[&TLS13])?
            .with_root_certificates(roots)
            .with_no_client_auth();
        tls.resumption = Resumption::disabled();
        let config = quinn::ClientConfig::new(Arc::new(QuicClientConfig::try_from(tls)?));
        let mut client = Endpoint::client("127.0.0.1:0".parse()?)?;
        client.set_default_client_config(config);
        Ok(Self { client, server })
    }

    async fn connect(&self) -> Result {
        let connecting = self.client.connect(self.server.local_addr()?, "localhost")?;
        let accepting = self.server.accept().await.ok_or("the server is closed")?;
        let _connections = (accepting.await?, connecting.await?);
        Ok(())
    }

    async fn micros_per_connection(&self) -> Result<f64> {
        let start = Instant::now();
        for _ in 0..CONNECTIONS_PER_ROUND {
            self.connect().await?;
        }
        Ok(start.elapsed().as_secs_f64() * 1e6 / f64::from(CONNECTIONS_PER_ROUND))
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result {
    let [ours, rings] = [ladderdh_rustls::X25519MLKEM768, ring::kx_group::X25519];
    let (ours, rings) = (Ends::new(ours, ours)?, Ends::new(rings, rings)?);
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        rounds.push((ours.micros_per_connection().await?, rings.micros_per_connection().await?));
    }
    rounds.sort_by(|a, b| f64::total_cmp(&(a.0 / a.1), &(b.0 / b.1)));
    let (ours, rings) = rounds[ROUNDS / 2];
    println!("our X25519MLKEM768: {ours:.0} µs, {:.2} times ring's X25519", ours / rings);
    Ok(())
}

#[tokio::test]
async fn quinn_on_ring_gains_a_post_quantum_group() -> Result {
    let ours = ladderdh_rustls::X25519MLKEM768;
    assert!(!ring::ALL_KX_GROUPS.iter().any(|group| group.name().post_quantum_secure()));
    assert!(Ends::new(ring::kx_group::X25519, ours)?.connect().await.is_err());
    let stock = rustls::crypto::aws_lc_rs::kx_group::X25519MLKEM768;
    for (client, server) in [(ours, ours), (ours, stock), (stock, ours)] {
        Ends::new(client, server)?.connect().await?;
    }
    Ok(())
}
