//! The command, as a shell runs it.

use std::fs;

use assert_cmd::Command;
use ladderdh::{Curve, Engine, P256, X25519, each_curve, with_curves};
use tempfile::TempDir;

// RFC 7748, section 6.1.
const SECRET: &str = "77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a";
const PEER: &str = "de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f";
const SHARED: &str = "4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742";

const PROGRAM: &str = env!("CARGO_BIN_EXE_ladderdh");

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.current_dir(&self.0).args(line.split_whitespace());
        command
    }

    fn pipe(&self, input: impl Into<Vec<u8>>, line: &str) -> Vec<u8> {
        self.command(line)
            .write_stdin(input)
            .assert()
            .success()
            .stderr("")
            .get_output()
            .stdout
            .clone()
    }

    fn run(&self, line: &str) -> Vec<u8> {
        self.pipe("", line)
    }

    fn refusal(&self, line: &str) -> String {
        let refused = self.command(line).assert().code(1).stdout("");
        String::from_utf8(refused.get_output().stderr.clone()).unwrap()
    }
}

#[test]
fn without_arguments_it_shows_two_exchanges_and_their_paths() {
    let text = String::from_utf8(Folder::new().run("")).unwrap();
    let engine = Engine::default();
    for (name, plan) in [("X25519", engine.plan::<X25519>()), ("P-256", engine.plan::<P256>())] {
        let lines = format!("{name}: both sides have the same 32 bytes.\n  Code path: {plan}\n");
        assert!(text.contains(&lines), "{text}");
    }
}

#[test]
fn help_names_every_curve_and_does_nothing_else() {
    let folder = Folder::new();
    let help = String::from_utf8(folder.run("generate key --help")).unwrap();
    assert!(each_curve!(C => C::NAME).iter().all(|name| help.contains(name)), "{help}");
    assert!(!folder.0.path().join("key").exists());
}

#[test]
fn it_derives_the_secret_of_the_rfc() {
    let (folder, shared) = (Folder::new(), format!("{SHARED}\n").into_bytes());
    folder.write("secret", format!("0x{SECRET}"));
    folder.write("peer", PEER.to_uppercase());
    assert_eq!(folder.run("derive --curve x25519 secret peer"), shared);
    assert_eq!(folder.pipe(SECRET, "derive - peer -c X25519"), shared);
    assert_eq!(folder.pipe(PEER, "--curve=x25519 derive secret -"), shared);
}

#[test]
fn both_sides_derive_the_same_secret_on_every_curve() {
    let formats = ["pem", "der", "hex", "base64"].iter().cycle();
    for ((curve, len), format) in
        each_curve!(C => (C::NAME, C::SHARED_LEN)).into_iter().zip(formats)
    {
        let folder = Folder::new();
        for name in ["a", "b"] {
            assert_eq!(folder.run(&format!("generate -c {curve} -f {format} {name}")), b"");
            folder.write(
                &format!("{name}.pub"),
                folder.run(&format!("public -c {curve} -f {format} {name}")),
            );
        }
        let shared = folder.run(&format!("derive -c {curve} a b.pub"));
        assert_eq!(shared, folder.run(&format!("derive -c {curve} b a.pub")));
        assert_eq!(shared.len(), 2 * len + 1);
    }
}

#[test]
fn the_curve_is_found_in_the_file() {
    for (curve, format) in [("x448", "pem"), ("secp384r1", "der"), ("p256", "jwk")] {
        let folder = Folder::new();
        let secret = folder.run(&format!("generate --curve {curve} --format {format} -"));
        folder.write("a", &secret);
        folder.run(&format!("generate -c {curve} -f hex b"));
        assert_eq!(folder.pipe(secret, "public -"), folder.run(&format!("public -c {curve} a")));
        folder.write("a.pub", folder.run("public a -f base64"));
        folder.write("b.pub", folder.run(&format!("public -c {curve} b -f hex")));
        assert_eq!(folder.run("derive a b.pub"), folder.run(&format!("derive -c {curve} b a.pub")));
    }
}

#[test]
fn without_a_file_it_takes_the_standard_streams() {
    let folder = Folder::new();
    let secret = folder.run("generate");
    let public = ladderdh::SecretKey::<X25519>::parse(&secret).unwrap().public_key();
    assert_eq!(folder.pipe(secret, "public"), public.to_pem().unwrap().as_bytes());
}

#[cfg(unix)]
#[test]
fn it_writes_to_a_pipe_or_a_device_but_over_no_file() {
    let folder = Folder::new();
    let is_key = |bytes| ladderdh::SecretKey::<X25519>::parse(bytes).is_ok();
    assert!(is_key(folder.run("generate /dev/stdout")));
    assert_eq!(folder.run("generate /dev/null"), b"");

    let path = |name| folder.0.path().join(name);
    Command::new("mkfifo").arg(path("pipe")).assert().success();
    let pipe = path("pipe");
    let reader = std::thread::spawn(|| fs::read(pipe).unwrap());
    folder.run("generate pipe");
    assert!(is_key(reader.join().unwrap()));

    folder.write("empty", "");
    folder.write("old", "old");
    std::os::unix::fs::symlink("old", path("link")).unwrap();
    std::os::unix::fs::symlink("absent", path("dangling")).unwrap();
    for name in ["empty", "link", "dangling"] {
        assert!(folder.refusal(&format!("generate {name}")).contains("cannot create"));
    }
    let old = fs::File::options().write(true).open(path("old")).unwrap();
    let mut command = std::process::Command::new(PROGRAM);
    assert!(
        !command.args(["generate", "/dev/stdout"]).stdout(old).output().unwrap().status.success()
    );
    assert_eq!(fs::read(path("old")).unwrap(), b"old");
}

#[test]
fn raw_bytes_are_written_and_read() {
    let (folder, bytes) = (Folder::new(), |hex| base16ct::lower::decode_vec(hex).unwrap());
    for (name, hex) in [("secret", SECRET), ("peer", PEER)] {
        folder.write(name, bytes(hex));
        folder.write(&format!("{name}.hex"), hex);
    }
    for files in ["secret peer", "secret.hex peer", "secret peer.hex"] {
        let derive =
            |format| folder.run(&format!("derive -c x25519 --from raw {files} -f {format}"));
        assert_eq!(derive("raw"), bytes(SHARED));
        assert_eq!(derive("hex"), format!("{SHARED}\n").as_bytes());
        assert_eq!(derive("base64"), b"Sl2dW6TOLeFyjjv0gDUPJeB+IclH0Z4zdvCbPB4WF0I=\n");
    }
    let secret = folder.run("generate -c p256 -f raw");
    let public = ladderdh::SecretKey::<P256>::from_bytes(&secret).unwrap().public_key();
    assert_eq!(folder.pipe(secret, "public -c p256 --from raw -f raw"), public.as_bytes());
}

#[test]
fn a_file_of_raw_bytes_gets_the_option_that_reads_it() {
    let folder = Folder::new();
    folder.run("generate key");
    // Like nothing, and like the start of a JWK, of DER and of hex.
    for start in [&b"\xff!"[..], b"{!", b"0\x02", b"12"] {
        folder.write("raw", [start, &[0x91; 30]].concat());
        for line in ["public raw", "public -c x25519 raw", "derive key raw"] {
            let refusal = folder.refusal(line);
            assert!(refusal.contains("--from raw") && !refusal.contains("from_bytes"), "{refusal}");
        }
    }
}

#[test]
fn a_secret_file_is_private_and_never_overwritten() {
    let folder = Folder::new();
    let path = folder.0.path().join("key");
    folder.run("generate key");
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o777, 0o600);

    let before = fs::read(&path).unwrap();
    assert!(ladderdh::SecretKey::<X25519>::parse(&before).is_ok());
    assert!(folder.refusal("generate key").contains("cannot create"));
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[cfg(unix)]
#[test]
fn a_file_behind_standard_output_is_made_private_for_a_secret() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::new();
    folder.write("secret", SECRET);
    folder.write("peer", PEER);
    for (line, mode) in [
        ("generate -", 0o600),
        ("generate", 0o600),
        ("generate /dev/stdout", 0o600),
        ("derive -c x25519 secret peer", 0o600),
        ("public -c x25519 secret", 0o644),
    ] {
        let file = fs::File::create(folder.0.path().join("output")).unwrap();
        file.set_permissions(fs::Permissions::from_mode(0o644)).unwrap();
        let mut command = std::process::Command::new(PROGRAM);
        command.current_dir(&folder.0).args(line.split(' ')).stdout(file.try_clone().unwrap());
        assert!(command.status().unwrap().success(), "{line}");
        let written = file.metadata().unwrap();
        assert_eq!(
            (written.permissions().mode() & 0o777, written.len() > 0),
            (mode, true),
            "{line}"
        );
    }
}

/// A library that is loaded before libc stands in for the file system.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn a_new_key_is_kept_where_syncing_is_not_supported() {
    let folder = Folder::new();
    folder.write(
        "no_sync.rs",
        r#"extern "C" { fn __errno_location() -> *mut i32; }
        #[no_mangle]
        unsafe extern "C" fn fsync(_: i32) -> i32 {
            *__errno_location() = std::env::var("ERRNO").unwrap().parse().unwrap();
            -1
        }"#,
    );
    let mut rustc = Command::new("rustc");
    rustc.arg("--crate-type=cdylib").arg("--out-dir").arg(folder.0.path());
    rustc.arg(folder.0.path().join("no_sync.rs")).assert().success();

    let unsupported = [libc::ENOTSUP, libc::EINVAL, libc::ENOTTY, libc::ENOSYS];
    for errno in unsupported.into_iter().chain([libc::EIO, libc::ENOSPC]) {
        let mut command = folder.command(&format!("generate key{errno}"));
        command.env("LD_PRELOAD", "./libno_sync.so").env("ERRNO", errno.to_string());
        let is_kept = unsupported.contains(&errno);
        assert_eq!(command.output().unwrap().status.success(), is_kept, "{errno}");
        assert_eq!(folder.0.path().join(format!("key{errno}")).exists(), is_kept, "{errno}");
    }
}

#[test]
fn bad_input_gets_one_line_that_names_the_cause_and_repeats_nothing() {
    let folder = Folder::new();
    folder.run("generate -c x448 x448");
    for (name, text) in [("hex", SECRET), ("short", &PEER[2..]), ("infinity", "00")] {
        folder.write(name, text);
    }
    folder.write("zero", "00".repeat(32));
    folder.write("huge", SECRET.repeat(2000));
    for (line, cause) in [
        ("SECRET", "unknown command"),
        ("--SECRET", "unknown option"),
        ("-c p256", "need a command"),
        ("generate new --curve", "missing argument"),
        ("generate new --curve SECRET", "unknown curve"),
        ("generate new --format SECRET", "unknown format"),
        ("generate new -c X41417", "no identifier"),
        ("generate X25519 new", "expected one file"),
        ("public SECRET", "cannot read the secret key"),
        ("public hex", "--curve"),
        ("public huge", "KiB"),
        ("public -c p256 x448", "the secret key: found a key for X448, not for P-256"),
        ("public -c p256 zero", "the secret key"),
        ("derive x448", "expected two files"),
        ("derive - -", "only one key"),
        ("derive x448 x448 -f pem", "hex, base64 or raw"),
        ("generate new --from raw", "no --from"),
        ("public hex --from SECRET", "only raw"),
        ("public hex --from raw", "needs --curve"),
        ("public -c x25519 hex --from raw", "not 64"),
        ("derive -c x25519 hex hex --from raw", "the peer's key: an X25519 public key has 32"),
        ("public", "empty"),
        ("derive x448 SECRET", "cannot read the peer's key"),
        ("derive x448 x448", "not a public key"),
        ("derive -c x25519 hex short", "not 31"),
        ("derive -c x25519 hex zero", "order"),
        ("derive -c p256 hex infinity", "infinity"),
    ] {
        let refusal = folder.refusal(&line.replace("SECRET", SECRET));
        assert!(refusal.contains(cause), "{line}: {refusal}");
        assert!(refusal.lines().count() == 1 && !refusal.contains(&SECRET[..8]), "{refusal}");
    }
    assert!(!folder.0.path().join("new").exists());
}

#[test]
fn a_closed_pipe_is_an_error_and_no_panic() {
    let (_, writer) = std::io::pipe().unwrap();
    let output = std::process::Command::new(PROGRAM).stdout(writer).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(output.stderr.starts_with(b"error: cannot write to standard output"));
}
