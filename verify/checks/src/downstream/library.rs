//! The main crate as a dependency.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::scratch::Scratch;
use crate::programs::{command, output, run};
use crate::{Result, ensure, linked};

const MOST_DEPENDENCIES: usize = 8;
const MOST_GROWTH: u64 = 170_000;

const MAIN_TYPES: [&str; 7] = [
    "struct.SecretKey",
    "struct.EphemeralSecret",
    "struct.PublicKey",
    "struct.SharedSecret",
    "struct.Engine",
    "enum.Error",
    "batch/index",
];

/// Exchanges on each default curve and back end, between the crates `ours` and `theirs`.
const EXCHANGE: &str = include_str!("programs/exchange.rs");

pub fn dependencies(scratch: &Scratch) -> Result {
    let user = scratch.new_crate("user", &format!("ladderdh.path = {:?}", scratch.checkout), "")?;
    let arguments = "tree -q -p ladderdh --edges normal,no-proc-macro --prefix none --no-dedupe";
    let tree = output(&mut scratch.cargo(&user, arguments))?;
    let others: BTreeSet<&str> = tree.lines().skip(1).collect();
    println!("at run time: {others:?}");
    ensure(others.len() <= MOST_DEPENDENCIES, format!("{} other crates", others.len()))
}

pub fn docs(scratch: &Scratch) -> Result {
    for features in ["", "--features full"] {
        let arguments = format!("doc -q -p ladderdh --no-deps {features}");
        run(scratch.cargo(&scratch.checkout, &arguments).env("RUSTDOCFLAGS", "-D warnings"))?;
    }
    for name in MAIN_TYPES {
        let page = fs::read_to_string(scratch.builds.join(format!("doc/ladderdh/{name}.html")))?;
        // What comes before the first `details` element ends is about the type itself.
        let about = page.split("</details>").next().unwrap_or_default();
        ensure(about.contains("rust-example-rendered"), format!("{name} has no example"))?;
    }
    Ok(())
}

pub fn package(scratch: &Scratch) -> Result {
    super::contents::check(scratch)?;
    let (_, folder) = scratch.unpacked_package("package")?;
    exchange_with_itself(scratch, "from-package", &format!("path = {folder:?}"))
}

pub fn git(scratch: &Scratch) -> Result {
    exchange_with_itself(scratch, "from-git", &format!("git = {:?}", scratch.git_url()?))
}

/// The command, as the README installs it. It must take the path that an optimised library takes.
pub fn install(scratch: &Scratch) -> Result {
    let root = scratch.builds.join("installed");
    let arguments = format!("install -q --force --git {} ladderdh-cli --root", scratch.git_url()?);
    run(scratch.cargo(&scratch.builds, &arguments).arg(&root))?;
    let shown = output(&mut std::process::Command::new(root.join("bin/ladderdh")))?;
    print!("{shown}");
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma") {
        ensure(shown.contains("avx") || shown.contains("ifma"), "it takes no vector path".into())?;
    }
    ensure(shown.contains("P-256: both sides"), "it shows no exchange".into())
}

/// Each example compiles as a user's `main.rs`, beside the crates that it names.
pub fn examples(scratch: &Scratch) -> Result {
    let manifest = format!(
        "ladderdh = {{ path = {:?}, features = ['secp256k1'] }}
        chacha20poly1305 = '0.11'
        hex = '0.4'
        hkdf = '0.13'
        rayon = '1'
        secp256k1 = '0.33'
        sha2 = '0.11'
        zeroize = '1'",
        scratch.checkout
    );
    for entry in fs::read_dir(scratch.checkout.join("examples"))? {
        let user = scratch.new_crate("example", &manifest, &fs::read_to_string(entry?.path())?)?;
        run(&mut scratch.cargo(&user, "check -q"))?;
    }
    Ok(())
}

/// The HPKE gateway as a user's `main.rs`, with the crates that it names, and ours from a git URL.
pub fn gateway(scratch: &Scratch) -> Result {
    let manifest = format!(
        "ladderdh-hpke = {{ git = {:?}, default-features = false, features = ['x25519', 'tokio'] }}
        chacha20poly1305 = {{ version = '0.11', features = ['zeroize'] }}
        getrandom = '0.4'
        hpke = {{ version = '0.15', default-features = false, features = ['getrandom'] }}
        tokio = {{ version = '1', features = ['full'] }}
        zeroize = '1'",
        scratch.git_url()?
    );
    let main = fs::read_to_string(scratch.checkout.join("adapters/hpke/examples/gateway.rs"))?;
    let user = scratch.new_crate("gateway", &manifest, &main)?;
    let shown = output(&mut scratch.cargo(&user, "run -q"))?;
    ensure(shown.contains("64 clients"), format!("it did not serve its clients: {shown}"))
}

fn exchange_with_itself(scratch: &Scratch, name: &str, source: &str) -> Result {
    let main = format!("use ladderdh as ours;\nuse ladderdh as theirs;\n{EXCHANGE}");
    let user = scratch.new_crate(name, &format!("ladderdh = {{ {source} }}"), &main)?;
    run(&mut scratch.cargo(&user, "run -q"))
}

/// Two copies of one version, as two git revisions are. The second has other kernels.
pub fn two_revisions(scratch: &Scratch) -> Result {
    let (_, ours) = scratch.unpacked_package("ours")?;
    let (_, theirs) = scratch.unpacked_package("theirs")?;
    let frame = theirs.join("asm/linked/frame.inc");
    fs::write(&frame, fs::read_to_string(&frame)?.replace("endbr64", "endbr64\nnop"))?;
    // Cargo takes one version twice only from two kinds of source.
    let url = scratch.git_url_of(&theirs, "theirs.git")?;
    let manifest = format!(
        "ours = {{ package = \"ladderdh\", path = {ours:?} }}\n\
         theirs = {{ package = \"ladderdh\", git = {url:?}, features = [\"x41417\"] }}"
    );
    let user = scratch.new_crate("two-revisions", &manifest, EXCHANGE)?;
    run(&mut scratch.cargo(&user, "run -q"))?;

    if !cfg!(all(target_arch = "x86_64", target_os = "linux")) {
        println!("skipped the symbols and the notes: they are checked on x86-64 Linux");
        return Ok(());
    }
    let readelf = |option, file: &Path| output(command("readelf", &ours, option).arg(file));
    let program = scratch.builds.join("debug/two-revisions");
    // Were the names equal, the linker would take one copy's kernels for both, and say nothing.
    let mut kernels = linked::symbols(&program)?;
    kernels.retain(|(name, _)| name.ends_with("_adx_mul_384"));
    ensure(kernels.len() == 2, format!("each copy needs its own kernel: {kernels:?}"))?;

    let frames = readelf("--debug-dump=frames", &program)?;
    for (name, address) in kernels {
        ensure(
            frames.contains(&format!("pc={address:016x}..")),
            format!("{name} has no unwind data"),
        )?;
    }
    linked::ensure_inert_stack(&program)?;

    let object = scratch.builds.join("kernels.o");
    run(command("cc", &ours, "-c -DWITH_P384 -DPREFIX=k -DADX=1 asm/linked/kernels.S -o")
        .arg(&object))?;
    let notes = readelf("--notes", &object)?;
    ensure(notes.contains("IBT, SHSTK"), format!("the kernels turn CET off: {notes}"))
}

/// A curve whose feature is off is an error, and only the `Any…` types link the rest. Only a program
/// that asks for the μ-ladder links that, and only one that makes keys links the comb.
pub fn curves(scratch: &Scratch) -> Result {
    let manifest = format!("ladderdh.path = {:?}", scratch.checkout);
    let typed =
        "fn main() { ladderdh::SecretKey::<ladderdh::X25519>::from([1; 32]).public_key(); }";
    let any = include_str!("programs/lacking_curve.rs");
    let by_mu = "use ladderdh::*;
        fn main() {
            let engine = Engine::auto().with_fixed_base(FixedBase::MuLadder);
            engine.public_key(&SecretKey::<X25519>::from([1; 32]));
        }";
    let exchange = "use ladderdh::*;
        fn main() {
            SecretKey::<X25519>::from([1; 32]).diffie_hellman(&[9; 32].into()).unwrap();
        }";
    let programs = [
        ("typed-curve", typed, [false, false, true]),
        ("any-curve", any, [true, false, true]),
        ("mu-ladder", by_mu, [false, true, true]),
        ("exchange-only", exchange, [false, false, false]),
    ];
    for (name, main, expected) in programs {
        run(&mut scratch.cargo(&scratch.new_crate(name, &manifest, main)?, "run -q"))?;
        let symbols = linked::symbols(&scratch.builds.join("debug").join(name))?;
        let has = |part| symbols.iter().any(|(name, _)| name.contains(part));
        let linked = ["P521", "tables2MU", "tables4COMB"].map(has);
        ensure(linked == expected, format!("{name} links P-521, μ and the comb: {linked:?}"))?;
    }
    Ok(())
}

/// What an X25519 key and an exchange add to a stripped program.
pub fn size(scratch: &Scratch) -> Result {
    let manifest = format!(
        "ladderdh = {{ path = {:?}, default-features = false, features = ['x25519', 'getrandom'] }}
        [profile.release]
        strip = true",
        scratch.checkout
    );
    let size_of = |name, main| -> Result<u64> {
        run(&mut scratch.cargo(&scratch.new_crate(name, &manifest, main)?, "run -q --release"))?;
        Ok(fs::metadata(scratch.builds.join("release").join(name))?.len())
    };
    let exchange = r#"fn main() {
        let secret = ladderdh::SecretKey::<ladderdh::X25519>::generate().unwrap();
        println!("{}", secret.diffie_hellman(&secret.public_key()).is_ok());
    }"#;
    let growth = size_of("sized", exchange)? - size_of("bare", r#"fn main() { println!() }"#)?;
    println!("an X25519 key and an exchange add {growth} bytes");
    ensure(growth <= MOST_GROWTH, format!("that is over {MOST_GROWTH}"))
}

/// Without `alloc` nothing allocates, a batch runs its keys one by one, and `plan` says so.
pub fn no_alloc(scratch: &Scratch) -> Result {
    let features = r#"default-features = false, features = ["p256"]"#;
    let manifest = format!("ladderdh = {{ path = {:?}, {features} }}", scratch.checkout);
    let user = scratch.new_crate("no-alloc", &manifest, include_str!("programs/no_alloc.rs"))?;
    run(&mut scratch.cargo(&user, "run -q"))
}

/// Only the wide curves lose `adx`, and `plan` says so.
pub fn no_assembler(scratch: &Scratch) -> Result {
    let (_, folder) = scratch.unpacked_package("no-assembler-package")?;
    let main = include_str!("programs/no_assembler.rs");
    let user = scratch.new_crate("no-assembler", &format!("ladderdh.path = {folder:?}"), main)?;
    let mut cargo = scratch.cargo(&user, "run -q");
    run(cargo.env("CC", "false").env_remove("LADDERDH_REQUIRE_ASM"))
}
