//! A key exchange from the command line: `cargo run --release --example exchange -- --help`.

#[macro_use]
extern crate ladderdh;

use std::process::ExitCode;

use ladderdh::{Curve, CurveId, Engine, EphemeralSecret, Error, PublicKey, SecretKey};

fn usage() -> String {
    format!(
        "\
Usage: exchange [CURVE [SECRET PEER]]

Without keys, two parties with fresh keys agree on a secret. With a SECRET and a
PEER's public key in hex, the last line printed is their shared secret.

CURVE is one of {}.
The default is x25519. Other users may see your command line, so pass only test keys.",
        each_curve!(C => C::NAME.to_lowercase().replace('-', "")).join(", ")
    )
}

fn main() -> ExitCode {
    let arguments: Vec<String> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    match run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(report) => {
            println!("{report}");
            ExitCode::SUCCESS
        }
        Err(problem) => {
            eprintln!("error: {problem}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[&str]) -> Result<String, String> {
    let (curve, keys) = match *arguments {
        _ if arguments.contains(&"--help") || arguments.contains(&"-h") => return Ok(usage()),
        [] => ("x25519", None),
        [curve] => (curve, None),
        [curve, secret, peer] => (curve, Some([secret, peer])),
        _ => return Err("expected CURVE, or CURVE SECRET PEER; see --help".into()),
    };
    let curve = curve.parse::<CurveId>().map_err(|error| error.to_string())?;
    let outcomes = each_curve!(C => (C::ID == curve).then(|| exchange::<C>(keys)));
    outcomes.into_iter().flatten().next().expect("every curve is listed")
}

fn exchange<C: Curve>(keys: Option<[&str; 2]>) -> Result<String, String> {
    let outcome = match keys {
        None => between_fresh_keys::<C>(),
        Some([secret, peer]) => {
            with_given_keys::<C>(&from_hex("SECRET", secret)?, &from_hex("PEER", peer)?)
        }
    };
    let outcome = outcome.map_err(|error| error.to_string())?;
    Ok(format!("Curve: {}\nCode path: {}\n{outcome}", C::NAME, Engine::default().plan::<C>()))
}

fn between_fresh_keys<C: Curve>() -> Result<String, Error> {
    let alice = EphemeralSecret::<C>::generate()?;
    let bob = EphemeralSecret::<C>::generate()?;

    // Only these bytes cross the wire.
    let from_alice = alice.public_key().as_bytes().to_vec();
    let from_bob = bob.public_key().as_bytes().to_vec();

    let hers = alice.diffie_hellman(&PublicKey::from_bytes(&from_bob)?)?;
    let his = bob.diffie_hellman(&PublicKey::from_bytes(&from_alice)?)?;
    assert_eq!(hers.as_bytes(), his.as_bytes());

    Ok(format!(
        "Alice's public key: {}\nBob's public key: {}\nBoth computed this shared secret:\n{}",
        hex::encode(from_alice),
        hex::encode(from_bob),
        hex::encode(hers),
    ))
}

fn with_given_keys<C: Curve>(secret: &[u8], peer: &[u8]) -> Result<String, Error> {
    let secret = SecretKey::<C>::from_bytes(secret)?;
    let shared = secret.diffie_hellman(&PublicKey::from_bytes(peer)?)?;
    let public = secret.public_key();
    Ok(format!("Own public key: {}\nShared secret:\n{}", hex::encode(public), hex::encode(shared)))
}

fn from_hex(name: &str, text: &str) -> Result<Vec<u8>, String> {
    let text = text.trim();
    let digits = text.strip_prefix("0x").or(text.strip_prefix("0X")).unwrap_or(text);
    match digits.chars().position(|digit| !digit.is_ascii_hexdigit()) {
        Some(index) => Err(format!("{name} is not hex: see digit {}", index + 1)),
        None => hex::decode(digits).map_err(|_| format!("{name} has an odd number of hex digits")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    // RFC 7748, section 6.1.
    const SECRET: &str = "77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a";
    const PEER: &str = "de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f";
    const SHARED: &str = "4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742";

    fn last_line(arguments: &[&str]) -> String {
        run(arguments).unwrap().lines().last().unwrap().to_owned()
    }

    #[test]
    fn the_last_line_is_the_shared_secret() {
        assert_eq!(last_line(&["x25519", SECRET, PEER]), SHARED);
        assert_eq!(last_line(&["X25519", &format!("0x{SECRET}"), &PEER.to_uppercase()]), SHARED);
    }

    #[test]
    fn every_curve_runs_under_both_spellings() {
        for name in each_curve!(C => C::NAME) {
            for spelling in [name, &name.to_lowercase().replace('-', "")] {
                assert!(run(&[spelling]).unwrap().starts_with(&format!("Curve: {name}\n")));
            }
        }
    }

    #[test]
    fn without_arguments_it_shows_the_code_path_and_fresh_keys() {
        assert!(
            run(&[]).unwrap().contains(&Engine::default().plan::<ladderdh::X25519>().to_string())
        );
        assert_ne!(last_line(&[]), last_line(&[]));
        assert_eq!(run(&["p256", "--help"]).unwrap(), usage());
    }

    #[test]
    fn bad_input_gets_one_line_that_names_the_cause() {
        let zeros = "00".repeat(32);
        let bad: [(&[&str], &str); 8] = [
            (&[SECRET], "unknown curve"),
            (&["x25519", SECRET], "expected CURVE"),
            (&["x25519", &SECRET[1..], PEER], "SECRET has an odd number"),
            (&["x25519", SECRET, "0é"], "PEER is not hex"),
            (&["x25519", SECRET, &PEER[2..]], "not 31"),
            (&["x25519", SECRET, &zeros], "order"),
            (&["p256", &zeros, PEER], "secret"),
            (&["p256", SECRET, "00"], "infinity"),
        ];
        for (arguments, cause) in bad {
            let problem = run(arguments).unwrap_err();
            assert!(problem.contains(cause), "{problem}");
            assert!(!problem.contains('\n') && !problem.contains(&SECRET[1..]), "{problem}");
        }
    }
}
