//! Builds that are run, and must give the host's answers.

use std::process::Command;

use super::answers::Answers;
use super::builds::holds;
use super::cargo;
use crate::checks::output;
use crate::checks::subject::{self, ANY_ARM_CORE, CURVES, directory};
use crate::linked::ensure_inert_stack;
use crate::{Result, ensure};

/// Each routine once. `abandoned` is a batch of one vector.
const BRIEF: &str = "public-key,exchange,abandoned";
const FRAME_POINTERS: &str = "-D warnings -C force-frame-pointers=yes";

/// A Linux target that qemu runs.
pub struct Foreign {
    architecture: &'static str,
    emulator: &'static str,
}

pub const AARCH64: Foreign = Foreign { architecture: "aarch64", emulator: "qemu-aarch64" };
pub const I686: Foreign = Foreign { architecture: "i686", emulator: "qemu-i386" };

impl Foreign {
    /// Every operation of every curve, with the limb bounds checked.
    pub fn run(&self, answers: &Answers) -> Result {
        let mut command =
            cargo(self.architecture, &["run"], "subject", &[CURVES, &["checked"]].concat());
        command.env("CARGO_PROFILE_DEV_OPT_LEVEL", "1");
        answers.compare(self.aim(&mut command).arg("--"), &["auto"])
    }

    /// The whole test suite, in the release profile.
    pub fn test(&self) -> Result {
        output(&mut self.tests(&[])).map(|summary| print!("{summary}"))
    }

    /// `cargo test` with `arguments`. qemu plays a new core.
    fn tests(&self, arguments: &[&str]) -> Command {
        let mut command = subject::cargo(self.architecture);
        command.args(["test", "--quiet", "--release", "--package", "ladderdh"]);
        self.aim(&mut command).args(arguments);
        if self.architecture == "aarch64" {
            command.env("QEMU_CPU", ANY_ARM_CORE);
        }
        command
    }

    fn aim<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        let Self { architecture, emulator } = self;
        let setting = format!("CARGO_TARGET_{}_UNKNOWN_LINUX_GNU", architecture.to_uppercase());
        command.env(format!("{setting}_LINKER"), format!("{architecture}-linux-gnu-gcc"));
        // Beside Debian's own libc for that target, this loader would take that one, and hang.
        let root = format!("/usr/{architecture}-linux-gnu");
        command.env(
            format!("{setting}_RUNNER"),
            format!("{emulator} -L {root} -E LD_LIBRARY_PATH={root}/lib"),
        );
        command.arg(format!("--target={architecture}-unknown-linux-gnu"))
    }
}

/// The field, kernel and API tests on every back end, and the choice between them on both kinds of core.
/// Under qemu the API tests are slow, so those of four curves are left to `aarch64-tests`.
pub fn aarch64() -> Result {
    print!("{}", output(&mut AARCH64.tests(&["--test", "fields", "--test", "kernels"]))?);
    let mut tests = AARCH64.tests(&["--test", "api", "--"]);
    tests.args(["x448", "p192", "p384", "p521"].map(|curve| format!("--skip={curve}::")));
    print!("{}", output(tests.env("ARM_CORE_TAKES", "arm64"))?);
    other_arm_cores()
}

/// All that [`aarch64`] does, and the rest of the test suite.
pub fn aarch64_whole() -> Result {
    print!("{}", output(AARCH64.tests(&[]).env("ARM_CORE_TAKES", "arm64"))?);
    other_arm_cores()
}

fn other_arm_cores() -> Result {
    let mut tests = AARCH64.tests(&["--test", "api", "--", "dit_is_on"]);
    print!("{}", output(tests.env("QEMU_CPU", "max"))?);
    // Between them, the three cores take every row.
    for core in ["neoverse-n1", "cortex-a53"] {
        let mut tests = AARCH64.tests(&["--test", "api", "--"]);
        tests.args(["the_kind_of_arm_core_decides", "every_row_runs"]);
        let summary = output(tests.env("QEMU_CPU", core).env("ARM_CORE_TAKES", "neon"))?;
        ensure(summary.contains(&format!(" {} passed", 1 + CURVES.len())), summary)?;
    }
    Ok(())
}

/// The host's binary must find what an older CPU has, and use nothing else: qemu traps on that.
pub fn old_cpus(answers: &Answers) -> Result {
    for (cpu, expected) in [
        ("Nehalem", "portable"),
        ("Haswell,-fma", "portable mulx"),
        ("Haswell,-xsave", "portable mulx"),
        ("Haswell", "portable mulx avx2"),
        ("Broadwell,-xsave", "portable mulx"),
        ("Broadwell", "portable mulx adx avx2"),
    ] {
        let emulated = || {
            let mut command = Command::new("qemu-x86_64");
            command.arg("-cpu").arg(format!("{cpu},check=off")).arg(&answers.host.0);
            command
        };
        let found = output(emulated().arg("backends"))?;
        if !found.lines().eq(expected.split(' ')) {
            return Err(format!("{cpu} has {expected}, but these were found:\n{found}").into());
        }
        answers.compare(&mut emulated(), &["auto", BRIEF])?;
    }
    // The CPU's maker decides only where doubles hardly lead.
    for (maker, curve, expected) in [
        ("GenuineIntel", "x25519", "adx"),
        ("GenuineIntel", "p256", "avx2"),
        ("AuthenticAMD", "x25519", "avx2"),
    ] {
        let mut command = Command::new("qemu-x86_64");
        command.arg("-cpu").arg(format!("Broadwell,vendor={maker},check=off")).arg(&answers.host.0);
        let plan = output(command.args(["plans", curve, "auto", "exchange"]))?;
        if !plan.contains(&format!("avx2 (comb), exchange: {expected}, batch public keys: avx2")) {
            return Err(format!("{maker} should take {expected}:\n{plan}").into());
        }
    }
    Ok(())
}

/// No optimisation, the fewest free registers, and a thread of 2 MiB. The vector back ends run the
/// curves with the smallest and the largest elements.
pub fn debug(answers: &Answers) -> Result {
    let subject = || {
        let mut command = cargo("debug", &["run"], "subject", CURVES);
        command.env("RUSTFLAGS", FRAME_POINTERS).arg("--");
        command
    };
    answers.compare(&mut subject(), &["auto,portable,mulx,adx", "comb,exchange", BRIEF])?;
    answers.compare(
        &mut subject(),
        &["x25519,p521", "avx2,avx512,ifma", "comb,exchange,abandoned", BRIEF],
    )?;

    // These two would make it tens of times slower.
    let plans = output(subject().args(["plans", "auto", "exchange"]))?;
    if ["avx", "ifma"].iter().any(|vector| plans.contains(vector)) {
        return Err(format!("`auto` takes unoptimised vector code:\n{plans}").into());
    }
    if holds(&std::fs::read(directory().join("debug/debug/subject"))?, b"a limb is not") {
        return Err("a user's debug build checks limb bounds".into());
    }
    Ok(())
}

/// With frame pointers, for speed and for size, on a curve of each shape with inlined kernels.
pub fn frame_pointers(answers: &Answers) -> Result {
    ["3", "z"].iter().try_for_each(|level| {
        let mut command =
            cargo("frame-pointers", &["run", "--release"], "subject", &["x25519", "p256"]);
        command.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", level).env("RUSTFLAGS", FRAME_POINTERS);
        answers.compare(command.arg("--"), &[BRIEF])
    })
}

/// Also the permissions of the stack.
pub fn musl(answers: &Answers) -> Result {
    const TARGET: &str = "x86_64-unknown-linux-musl";
    let mut command = cargo("musl", &["run", "--target", TARGET], "subject", &["x448"]);
    answers.compare(command.arg("--"), &["portable,mulx,adx", "exchange"])?;

    ensure_inert_stack(&directory().join("musl").join(TARGET).join("debug/subject"))?;
    ensure_inert_stack(&answers.host.0)
}

/// The portable path, which is all that Miri can run.
pub fn miri(answers: &Answers) -> Result {
    let mut command = cargo("miri", &["+nightly", "miri", "run"], "subject", &["x25519"]);
    // A nightly compiler has lints of its own.
    answers.compare(command.env("RUSTFLAGS", "").arg("--"), &["portable", "exchange"])
}
