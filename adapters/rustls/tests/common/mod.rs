//! A certificate, and configurations that differ only in their key-exchange groups.

use std::sync::{Arc, LazyLock};

use rcgen::{CertifiedKey, KeyPair};
use rustls::client::Resumption;
use rustls::crypto::{CryptoProvider, SupportedKxGroup, aws_lc_rs};
use rustls::pki_types::PrivateKeyDer;
use rustls::{
    ClientConfig, ClientConnection, NamedGroup, RootCertStore, ServerConfig, ServerConnection,
    SupportedProtocolVersion,
};

pub type Group = &'static dyn SupportedKxGroup;
pub type Version = &'static SupportedProtocolVersion;

/// Self-signed, with an Ed25519 key: unlike ECDSA in TLS 1.2, that asks nothing of the groups.
pub static IDENTITY: LazyLock<CertifiedKey<KeyPair>> = LazyLock::new(|| {
    // PKCS#8 version 1: `KeyPair::generate_for` writes version 2, which OpenSSL 3.0 cannot read.
    let mut pkcs8 = b"\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20".to_vec();
    pkcs8.extend([7; 32]);
    let signing_key = KeyPair::try_from(pkcs8).unwrap();
    let parameters = rcgen::CertificateParams::new(["localhost".to_owned()]).unwrap();
    CertifiedKey { cert: parameters.self_signed(&signing_key).unwrap(), signing_key }
});

pub static OURS: LazyLock<[Group; 8]> = LazyLock::new(|| {
    use ladderdh_rustls::*;
    [
        X25519,
        SECP256R1,
        SECP384R1,
        X25519MLKEM768,
        SECP256R1MLKEM768,
        SECP384R1MLKEM1024,
        X448,
        SECP521R1,
    ]
});

/// The stock provider's group of that name.
pub fn stock(name: NamedGroup) -> Option<Group> {
    aws_lc_rs::ALL_KX_GROUPS.iter().copied().find(|group| group.name() == name)
}

fn provider(groups: &[Group]) -> Arc<CryptoProvider> {
    Arc::new(CryptoProvider { kx_groups: groups.to_vec(), ..aws_lc_rs::default_provider() })
}

/// Makes clients that never resume a session.
pub fn clients(groups: &[Group], version: Version) -> impl Fn() -> ClientConnection + use<> {
    let mut roots = RootCertStore::empty();
    roots.add(IDENTITY.cert.der().clone()).unwrap();
    let mut config = ClientConfig::builder_with_provider(provider(groups))
        .with_protocol_versions(&[version])
        .unwrap()
        .with_root_certificates(roots)
        .with_no_client_auth();
    config.resumption = Resumption::disabled();
    let config = Arc::new(config);
    move || ClientConnection::new(config.clone(), "localhost".try_into().unwrap()).unwrap()
}

/// Makes servers that send no tickets.
pub fn servers(groups: &[Group], version: Version) -> impl Fn() -> ServerConnection + use<> {
    let key = PrivateKeyDer::Pkcs8(IDENTITY.signing_key.serialize_der().into());
    let mut config = ServerConfig::builder_with_provider(provider(groups))
        .with_protocol_versions(&[version])
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![IDENTITY.cert.der().clone()], key)
        .unwrap();
    config.send_tls13_tickets = 0;
    let config = Arc::new(config);
    move || ServerConnection::new(config.clone()).unwrap()
}
