//! The `openssl` program reads what we write, and we read or refuse what it writes.

use std::fs;
use std::io::{Write, stderr};
use std::process::Command;

use ladderdh::FormatError::*;
use ladderdh::{Curve, P256, PublicKey, SecretKey, X25519};
use tempfile::TempDir;

use crate::samples::*;

test_curves!(der: it_writes_our_files_again_byte_for_byte, its_keys_give_its_shared_secret);
test_curves!(sec1: its_sec1_files);

/// A folder to run `openssl` in.
struct Openssl(TempDir);

impl Openssl {
    /// `None` if the program is missing, which is a failure in CI.
    fn find() -> Option<Self> {
        if Command::new("openssl").arg("version").output().is_ok() {
            return Some(Self(TempDir::new().unwrap()));
        }
        assert!(std::env::var_os("CI").is_none(), "CI needs the `openssl` program");
        // Not `eprintln!`, which the test harness would hide.
        let thread = std::thread::current();
        let notice = format!("skipped {}: no `openssl` program\n", thread.name().unwrap());
        stderr().write_all(notice.as_bytes()).unwrap();
        None
    }

    fn save(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn run(&self, arguments: &str) -> Vec<u8> {
        let mut command = Command::new("openssl");
        let output = command.args(arguments.split(' ')).current_dir(&self.0).output().unwrap();
        assert!(
            output.status.success(),
            "{arguments}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        output.stdout
    }

    /// The output of a command in PEM and in DER.
    fn both(&self, arguments: &str) -> [Vec<u8>; 2] {
        ["PEM", "DER"].map(|form| self.run(&format!("{arguments} -outform {form}")))
    }
}

fn it_writes_our_files_again_byte_for_byte<C: Curve>() {
    let Some(openssl) = Openssl::find() else { return };
    for sample in samples::<C>() {
        let form = match sample.format {
            Format::Der => "DER",
            Format::Pem => "PEM",
            _ => continue,
        };
        openssl.save("key", &sample.bytes);
        let command = if sample.is_secret { "pkcs8 -topk8 -nocrypt" } else { "pkey -pubin" };
        let again = openssl.run(&format!("{command} -in key -inform {form} -outform {form}"));
        assert_eq!(again, sample.bytes, "{} {form}", C::NAME);
    }
}

fn its_keys_give_its_shared_secret<C: Curve>() {
    let Some(openssl) = Openssl::find() else { return };
    let prefix = if is_sec1::<C>() { "EC -pkeyopt ec_paramgen_curve:" } else { "" };
    openssl.run(&format!("genpkey -out key -algorithm {prefix}{}", C::NAME));
    openssl.save("peer", public::<C>(0).to_pem().unwrap());
    let shared = openssl.run("pkeyutl -derive -inkey key -peerkey peer");

    for file in openssl.both("pkey -in key").into_iter().chain([openssl.run("pkey -in key -text")])
    {
        let theirs = SecretKey::<C>::parse(file).unwrap();
        assert_eq!(theirs.diffie_hellman(&public(0)).unwrap().as_bytes(), shared);
    }
    for file in openssl.both("pkey -in key -pubout") {
        let theirs = PublicKey::<C>::parse(file).unwrap();
        assert_eq!(secret(0).diffie_hellman(&theirs).unwrap().as_bytes(), shared);
    }
}

fn its_sec1_files<C: Curve>() {
    let Some(openssl) = Openssl::find() else { return };
    let file = openssl.run(&format!("ecparam -genkey -name {}", C::NAME));
    assert!(file.starts_with(b"-----BEGIN EC PARAMETERS-----"));
    openssl.save("key", &file);
    let public = SecretKey::<C>::parse(file).unwrap().public_key();
    assert_eq!(public.to_pem().unwrap().as_bytes(), openssl.run("ec -in key -pubout"));

    openssl.save("key", secret::<C>(0).to_pem().unwrap());
    for options in ["-no_public", "-conv_form compressed", "-conv_form compressed -pubout"] {
        for file in openssl.both(&format!("ec -in key {options}")) {
            assert_holds::<C>(!options.ends_with("-pubout"), file);
        }
    }
}

#[test]
fn keys_of_other_algorithms_are_named() {
    let Some(openssl) = Openssl::find() else { return };
    for (name, algorithm, traditional) in [
        ("Ed25519", "ED25519", &[][..]),
        ("Ed448", "ED448", &[]),
        (
            "RSA",
            "RSA -pkeyopt rsa_keygen_bits:1024",
            &["rsa -traditional", "rsa -RSAPublicKey_out"],
        ),
        ("secp256k1", "EC -pkeyopt ec_paramgen_curve:secp256k1", &["ec"]),
        ("brainpoolP256r1", "EC -pkeyopt ec_paramgen_curve:brainpoolP256r1", &["ec"]),
    ] {
        openssl.run(&format!("genpkey -out key -algorithm {algorithm}"));
        for command in ["pkcs8 -topk8 -nocrypt", "pkey -pubout"].iter().chain(traditional) {
            for file in openssl.both(&format!("{command} -in key")) {
                let error = |expected| OtherAlgorithm { expected, found: Some(name) };
                assert_eq!(refusal::<X25519>(&file), error("X25519"), "{command}");
                assert_eq!(PublicKey::<P256>::parse(&file), Err(error("P-256").into()));
            }
        }
    }
}

#[test]
fn the_suggested_command_mends_explicit_parameters() {
    let Some(openssl) = Openssl::find() else { return };
    let message = ExplicitParameters.to_string();
    let [_, command, _, for_public, _] = message.split('`').collect::<Vec<_>>()[..] else {
        panic!("{message}")
    };
    let command = command.strip_prefix("openssl ").unwrap();
    openssl.save("key", secret::<P256>(0).to_pem().unwrap());
    openssl.run("ec -in key -param_enc explicit -out secret");
    openssl.run("ec -in key -param_enc explicit -pubout -out public");
    assert_holds::<P256>(true, openssl.run(&format!("{command} -in secret")));
    assert_holds::<P256>(false, openssl.run(&format!("{command} {for_public} -in public")));
}

#[test]
fn other_wrappings_of_a_good_key_are_named() {
    let Some(openssl) = Openssl::find() else { return };
    openssl.save("key", secret::<P256>(0).to_pem().unwrap());
    openssl.run("ec -in key -param_enc explicit -out explicit");
    for (command, error) in [
        ("pkcs8 -topk8 -in key -passout pass:test", Encrypted),
        ("ec -in explicit", ExplicitParameters),
        ("ec -in explicit -pubout", ExplicitParameters),
        ("pkcs8 -topk8 -nocrypt -in explicit", ExplicitParameters),
        ("req -x509 -key key -subj /CN=test", OtherContent { found: "a certificate" }),
        ("req -new -key key -subj /CN=test", OtherContent { found: "a certificate request" }),
    ] {
        for file in openssl.both(command) {
            assert_eq!(refusal::<P256>(file), error, "{command}");
        }
    }
    // No command makes an X25519 key of these, so none is suggested.
    let found = Some("a Weierstrass curve with explicit parameters");
    for file in ["ec -in explicit", "ec -in explicit -pubout"].map(|command| openssl.run(command)) {
        assert_eq!(refusal::<X25519>(file), OtherAlgorithm { expected: "X25519", found });
    }
    assert_eq!(refusal::<P256>(openssl.run("ec -in key -aes256 -passout pass:test")), Encrypted);
    let bundle = openssl.run("pkcs12 -export -nocerts -inkey key -passout pass:test");
    assert_eq!(refusal::<P256>(bundle), OtherContent { found: "a PKCS#12 bundle" });
}
