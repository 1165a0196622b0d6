//! Tells the crate what its target and its profile allow, and assembles the wide kernels.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed=asm/linked");
    println!("cargo::rerun-if-env-changed=LADDERDH_REQUIRE_ASM");

    set("has_build_script", true);

    // Our own debug and fuzz builds check every limb bound. A user's never do.
    let is_debug = variable("PROFILE") == "debug" || env::var_os("CARGO_CFG_FUZZING").is_some();
    let is_checked = has_feature("__INTERNALS") && is_debug;
    set("checked", is_checked);
    // `Engine::emulated` doubles the time of a release build, where only valgrind needs it.
    set("twins", is_checked || has_feature("__INTERNALS") && has_feature("__VALGRIND"));
    // The checks set this one, to run on x86-64 the divsteps of all other targets.
    set("rust_divsteps", false);
    // The profile `prove` wants the source of a release build, but none of its entry points.
    let level = option("opt-level").unwrap_or_else(|| variable("OPT_LEVEL"));
    let is_unoptimized = level == "0";
    let is_for_proofs = has_feature("__INTERNALS") && !is_debug && is_unoptimized;
    set("for_proofs", is_for_proofs);
    set("unoptimized", is_unoptimized && !is_for_proofs);
    // The level that `arch/depth.rs` is fitted to most closely.
    set("fully_optimized", level == "3");
    // Only these levels inline a small function unless they are forced to.
    set("inlines_leaves", matches!(&*level, "1" | "2" | "3") && !is_checked);

    let target = |key: &str| variable(&format!("CARGO_CFG_TARGET_{key}"));
    let is_64_bit = target("POINTER_WIDTH") == "64";
    // wasm64 has no 64×64-bit product either.
    set("narrow_multiplier", !is_64_bit || target("FAMILY").contains("wasm"));

    // Miri runs no assembly and Cranelift only some, and the vector words hold assembly too.
    let is_cranelift = option("codegen-backend").is_some_and(|name| name.contains("cranelift"));
    let has_assembly = is_64_bit && !is_cranelift && env::var_os("CARGO_CFG_MIRI").is_none();
    let is_x86 = has_assembly && target("ARCH") == "x86_64";
    set("x86_kernels", is_x86);
    set("sanitized", !variable("CARGO_CFG_SANITIZE").is_empty());
    // These follow each byte, and do not see what a linked kernel writes.
    let is_traced =
        ["memory", "dataflow"].iter().any(|it| variable("CARGO_CFG_SANITIZE").contains(it));
    set("x86_linked", is_x86 && !is_traced && linked::has_kernels());
    // Kernels and firmware switch the vector registers off. The source asks `cfg(target_feature)`
    // about that, since not every build system tells a build script.
    set("arm_kernels", has_assembly && target("ARCH") == "aarch64");
}

fn set(cfg: &str, holds: bool) {
    println!("cargo::rustc-check-cfg=cfg({cfg})");
    if holds {
        println!("cargo::rustc-cfg={cfg}");
    }
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

fn has_feature(name: &str) -> bool {
    env::var_os(format!("CARGO_FEATURE_{name}")).is_some()
}

/// The last value that `RUSTFLAGS` gives to an option of `-C` or `-Z`.
fn option(name: &str) -> Option<String> {
    variable("CARGO_ENCODED_RUSTFLAGS").rsplit('\x1f').find_map(|flag| {
        let flag = if flag == "-O" { "opt-level=3" } else { flag };
        let bare = ["-C", "-Z", "--codegen="].iter().find_map(|start| flag.strip_prefix(start));
        let (key, value) = bare.unwrap_or(flag).split_once('=')?;
        (key.replace('_', "-") == name).then(|| value.to_owned())
    })
}

/// The narrow kernels are inline, and rustc assembles them itself.
#[cfg(not(feature = "__linked"))]
mod linked {
    pub fn has_kernels() -> bool {
        false
    }
}

#[cfg(feature = "__linked")]
mod linked {
    use std::error::Error;
    use std::fs;
    use std::hash::{DefaultHasher, Hash, Hasher};
    use std::path::Path;

    use super::{has_feature, variable};

    /// The features whose kernels are in `asm/linked/`.
    const WIDE_CURVES: [&str; 4] = ["P384", "P521", "X448", "X41417"];

    pub fn has_kernels() -> bool {
        let Err(cause) = assemble() else { return true };
        let level = if variable("LADDERDH_REQUIRE_ASM") == "1" { "error" } else { "warning" };
        let cause = cause.to_string().replace('\n', " ");
        println!(
            "cargo::{level}=the MULX and ADX kernels of the wide curves cannot be built: {cause}"
        );
        false
    }

    fn assemble() -> Result<(), Box<dyn Error>> {
        let curves: Vec<_> = WIDE_CURVES.into_iter().filter(|curve| has_feature(curve)).collect();
        let prefix = symbol_prefix(&curves)?;
        println!("cargo::rustc-env=KERNEL_PREFIX={prefix}");

        let mut build = cc::Build::new();
        for curve in curves {
            build.define(&format!("WITH_{curve}"), None);
        }
        if build.try_get_compiler()?.is_like_msvc() {
            return Err("MSVC does not read GNU assembly".into());
        }
        for (instructions, adx) in [("mulx", "0"), ("adx", "1")] {
            let mut half = build.clone();
            half.file("asm/linked/kernels.S")
                .out_dir(Path::new(&variable("OUT_DIR")).join(instructions));
            half.define("PREFIX", format!("{prefix}{instructions}_").as_str()).define("ADX", adx);
            for object in half.try_compile_intermediates()? {
                if !fs::read(&object)?.starts_with(object_magic()) {
                    return Err("the C compiler makes objects for another target".into());
                }
                build.object(object);
            }
        }
        Ok(build.try_compile(&format!("{prefix}kernels"))?)
    }

    /// How the target's 64-bit object files start: COFF, Mach-O or ELF.
    fn object_magic() -> &'static [u8] {
        match variable("CARGO_CFG_TARGET_OS").as_str() {
            "windows" | "cygwin" | "uefi" => b"\x64\x86",
            _ if variable("CARGO_CFG_TARGET_VENDOR") == "apple" => b"\xcf\xfa\xed\xfe",
            _ => b"\x7fELF\x02",
        }
    }

    /// One program may hold several copies of this crate, even of one version. The linker may take any
    /// copy's kernel for a name, so two names are equal only if all that made the kernels is.
    fn symbol_prefix(curves: &[&str]) -> Result<String, Box<dyn Error>> {
        let files = fs::read_dir("asm/linked")?.map(|entry| entry.map(|entry| entry.path()));
        let mut files = files.collect::<Result<Vec<_>, _>>()?;
        files.sort();
        let sources = files.iter().map(fs::read).collect::<Result<Vec<_>, _>>()?;

        let mut hasher = DefaultHasher::new();
        (env!("CARGO_PKG_VERSION"), curves, sources, include_str!("build.rs")).hash(&mut hasher);
        Ok(format!("ladderdh_{:016x}_", hasher.finish()))
    }
}
