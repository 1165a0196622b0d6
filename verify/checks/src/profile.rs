//! The profiles in which users build the library.

use std::process::Command;

use crate::Result;

#[derive(Clone, Copy, PartialEq)]
pub struct Profile {
    pub name: &'static str,
    /// Keys of `[profile.release]`, as Cargo reads them from the environment.
    settings: &'static [(&'static str, &'static str)],
    /// Keys of `[profile.release.package]`, in TOML.
    packages: &'static [&'static str],
    rustflags: &'static str,
}

const OVERFLOW_CHECKS: &[(&str, &str)] =
    &[("OVERFLOW_CHECKS", "true"), ("DEBUG_ASSERTIONS", "true")];

impl Profile {
    pub const DEFAULT: Self = Self::new("release", &[]);
    /// The default profile on another architecture, which qemu runs at fixed addresses.
    pub const AARCH64: Self = Self {
        rustflags: "-C target-feature=+crt-static -C relocation-model=static -C linker=aarch64-linux-gnu-gcc",
        ..Self::new("aarch64", &[])
    };
    /// The settings of Cargo's own `dev` profile.
    pub const DEBUG: Self = Self::new(
        "debug",
        &[("OPT_LEVEL", "0"), ("OVERFLOW_CHECKS", "true"), ("DEBUG_ASSERTIONS", "true")],
    );
    /// A debug build that optimises the library, and neither its dependencies nor its callers.
    pub const MIXED: Self = Self {
        name: "mixed",
        packages: &[
            "ladderdh.opt-level=3",
            "ladderdh.debug-assertions=false",
            "ladderdh.overflow-checks=false",
        ],
        ..Self::DEBUG
    };
    /// The reverse, and with no debug assertions to give it away.
    pub const MIXED_REVERSE: Self = Self {
        packages: &["'*'.opt-level=3"],
        ..Self::new("mixed-reverse", &[("OPT_LEVEL", "0")])
    };
    pub const S: Self = Self::new("s", &[("OPT_LEVEL", "s")]);
    pub const Z_LTO: Self =
        Self::new("z-lto", &[("OPT_LEVEL", "z"), ("LTO", "fat"), ("CODEGEN_UNITS", "1")]);
    pub const ALL: [Self; 11] = [
        Self::DEBUG,
        Self::MIXED,
        Self::MIXED_REVERSE,
        Self::DEFAULT,
        Self::AARCH64,
        Self::new("overflow-checks", OVERFLOW_CHECKS),
        Self::S,
        Self::new("z", &[("OPT_LEVEL", "z")]),
        Self::Z_LTO,
        Self::new("lto", &[("LTO", "fat"), ("CODEGEN_UNITS", "1")]),
        // The inversion as targets without our assembly have it.
        Self { rustflags: "--cfg rust_divsteps", ..Self::new("rust-divsteps", OVERFLOW_CHECKS) },
    ];

    const fn new(name: &'static str, settings: &'static [(&'static str, &'static str)]) -> Self {
        Self { name, settings, packages: &[], rustflags: "" }
    }

    /// The profile that one of `arguments` names, or else the default, and the other arguments.
    pub fn split(arguments: &[String]) -> Result<(Self, Vec<String>)> {
        let named = |word: &String| Self::ALL.into_iter().find(|profile| profile.name == word);
        let rest = arguments.iter().filter(|word| named(word).is_none()).cloned().collect();
        match arguments.iter().filter_map(named).collect::<Vec<_>>()[..] {
            [] => Ok((Self::DEFAULT, rest)),
            [profile] => Ok((profile, rest)),
            _ => Err("name one profile at a time".into()),
        }
    }

    /// Whether every crate is.
    pub fn is_optimized(self) -> bool {
        !self.settings.contains(&("OPT_LEVEL", "0"))
    }

    pub fn target(self) -> Option<&'static str> {
        (self == Self::AARCH64).then_some("aarch64-unknown-linux-gnu")
    }

    pub fn apply(self, cargo: &mut Command) -> &mut Command {
        for (key, value) in self.settings {
            cargo.env(format!("CARGO_PROFILE_RELEASE_{key}"), value);
        }
        cargo.args(
            self.packages.iter().map(|key| format!("--config=profile.release.package.{key}")),
        );
        cargo.args(self.target().map(|target| format!("--target={target}")));
        cargo.env("RUSTFLAGS", self.rustflags)
    }
}
