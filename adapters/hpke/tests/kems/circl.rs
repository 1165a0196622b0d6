//! Cloudflare's CIRCL, in Go, opens what we seal, and we open its answer.

use std::process::Command;

use ladderdh_hpke::*;

use crate::common::*;

const PEER: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/circl");

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn exchange<K: DhKem>() {
    let [recipient, sender] = [1, 2].map(pair::<K>);
    for mode in MODES {
        let (enc, ciphertext) = seal::<K>(&mode.sending(&sender), &recipient.1, 3).unwrap();
        let suite = [K::KEM_ID as u8, mode as u8];
        let arguments =
            [&suite[..], &ikm::<K>(1), &ikm::<K>(2), PSK, PSK_ID, INFO, AAD, &enc, &ciphertext];
        let answer = output(Command::new(PEER).args(arguments.map(hex::encode)));

        let (new_enc, ciphertext) = answer.split_once(' ').unwrap();
        let answer = (hex::decode(new_enc).unwrap(), hex::decode(ciphertext).unwrap());
        assert_ne!(answer.0, enc);
        assert_eq!(
            open::<K>(&mode.receiving(&sender.1), &recipient.0, &answer).unwrap(),
            PLAINTEXT
        );
    }
}

#[test]
#[ignore = "needs Go, and Debian's golang-github-cloudflare-circl-dev"]
fn both_ways_in_each_mode() {
    let debian = [("GO111MODULE", "off"), ("GOPATH", "/usr/share/gocode")];
    output(Command::new("go").args(["build", "-o", PEER, "tests/kems/circl.go"]).envs(debian));
    exchange::<X25519HkdfSha256>();
    exchange::<X448HkdfSha512>();
    exchange::<DhP256HkdfSha256>();
    exchange::<DhP384HkdfSha384>();
    exchange::<DhP521HkdfSha512>();
}
