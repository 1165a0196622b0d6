//! `cargo xtask profiles [profile]...`: times a user's program beside the crates that it would
//! otherwise use, with all of them built in one profile. It is a benchmark, and passes no verdict.

use super::scratch::Scratch;
use crate::profile::Profile;
use crate::{Result, programs};

const PEERS: &str = r#"
p256 = { version = "0.13", default-features = false, features = ["ecdh"] }
x25519-dalek = { version = "3", features = ["static_secrets"] }"#;

pub fn run(names: &[String]) -> Result {
    let scratch = Scratch::new()?;
    let features = r#"default-features = false, features = ["x25519", "p256", "alloc"]"#;
    let manifest = format!("ladderdh = {{ path = {:?}, {features} }}{PEERS}", scratch.checkout);
    let user = scratch.new_crate("profiles", &manifest, include_str!("programs/profiles.rs"))?;

    let native = Profile::ALL.into_iter().filter(|profile| profile.target().is_none());
    let all = native.map(|profile| profile.name);
    let names = if names.is_empty() { all.map(String::from).collect() } else { names.to_vec() };
    for name in names {
        println!("{name}");
        let profile = Profile::ALL.into_iter().find(|profile| profile.name == name);
        let profile = profile.ok_or(format!("{name} is no profile"))?;
        programs::run(profile.apply(&mut scratch.cargo(&user, "run -q --release")))?;
    }
    Ok(())
}
