//! The `ladderdh` command. No message repeats an argument, which may be a secret in the wrong place.
#![forbid(unsafe_code)]

#[cfg(feature = "all-curves")]
#[macro_use(each_curve, with_curves)]
extern crate ladderdh;

/// An array of `$value`, with `$C` each curve of this build in turn.
#[cfg(not(feature = "all-curves"))]
macro_rules! each_curve {
    ($C:ident => $value:expr) => {
        [
            {
                use ladderdh::X25519 as $C;
                $value
            },
            {
                use ladderdh::P256 as $C;
                $value
            },
        ]
    };
}

mod arguments;
mod files;
mod keys;

use std::io::{self, Write};
use std::process::ExitCode;

use base64ct::{Base64, Encoding};
use ladderdh::{Curve, Engine, EphemeralSecret, P256, PublicKey, X25519};
use zeroize::Zeroizing;

use arguments::{Command, Format};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let Err(error) = arguments::parse().and_then(run) else { return ExitCode::SUCCESS };
    let _ = writeln!(io::stderr(), "error: {error}");
    ExitCode::FAILURE
}

/// The bytes of a file that holds `$key`, which may be secret or public.
macro_rules! encode {
    ($key:expr, $format:expr) => {{
        let key = $key;
        match $format {
            Format::Der => Zeroizing::new(key.to_der()?.to_vec()),
            Format::Pem => line(key.to_pem()?.trim_end()),
            Format::Jwk => line(&key.to_jwk()?),
            bare => encode_bare(key.as_bytes(), bare),
        }
    }};
}

fn encode_bare(bytes: &[u8], format: Format) -> files::Bytes {
    match format {
        Format::Raw => Zeroizing::new(bytes.to_vec()),
        Format::Base64 => line(&Zeroizing::new(Base64::encode_string(bytes))),
        _ => line(&Zeroizing::new(base16ct::lower::encode_string(bytes))),
    }
}

fn run(command: Command) -> Result {
    match command {
        Command::Help => files::print(&line(&arguments::usage())),
        Command::Version => files::print(&line(concat!("ladderdh ", env!("CARGO_PKG_VERSION")))),
        Command::Show => show::<X25519>().and_then(|()| show::<P256>()),
        Command::Generate { curve, format, secret } => {
            files::create_secret(&secret, &encode!(keys::generate(curve)?, format))
        }
        Command::Public { source, format, secret } => {
            files::print(&encode!(keys::read_secret(&secret, source)?.public_key(), format))
        }
        Command::Derive { source, format, secret, peer } => {
            let (secret, peer) = keys::read_pair(&secret, &peer, source)?;
            files::print_secret(&encode_bare(secret.diffie_hellman(&peer)?.as_bytes(), format))
        }
    }
}

/// Two parties with fresh keys agree on a secret.
fn show<C: Curve>() -> Result {
    let (alice, bob) = (EphemeralSecret::<C>::generate()?, EphemeralSecret::<C>::generate()?);
    let (from_alice, from_bob) = (alice.public_key(), bob.public_key());
    let at_alice = alice.diffie_hellman(&PublicKey::from_bytes(from_bob.as_bytes())?)?;
    let at_bob = bob.diffie_hellman(&PublicKey::from_bytes(from_alice.as_bytes())?)?;
    if at_alice.as_bytes() != at_bob.as_bytes() {
        return Err(format!("the two sides of {} disagree", C::NAME).into());
    }
    let (name, len, plan) = (C::NAME, C::SHARED_LEN, Engine::default().plan::<C>());
    files::print(&line(&format!(
        "{name}: both sides have the same {len} bytes.\n  Code path: {plan}"
    )))
}

fn line(text: &str) -> files::Bytes {
    Zeroizing::new([text.as_bytes(), b"\n"].concat())
}
