//! Builds the program `operations` of `verify/subject` as a user's release build would, and reads
//! and runs it.

use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use command_error::CommandExt;
use ladderdh::CurveId;
use num_bigint::BigInt;

use super::algebra::limb;
use super::code::{Architecture, Program};

pub struct Field {
    pub curve: CurveId,
    pub backend: String,
    pub p: BigInt,
    pub tight_limit: BigInt,
    pub loose_limit: BigInt,
    pub scale_bits: u32,
    pub table_shift: u32,
    /// The name and the address of each.
    pub operations: Vec<(String, u64)>,
}

pub struct Subject {
    pub architecture: Architecture,
    pub program: Program,
    pub fields: Vec<Field>,
    /// A count of divsteps, and the address of the function that takes that many.
    pub divsteps: Option<(usize, u64)>,
    /// A line for each function that the part `bytes` proves.
    pub wrappers: Vec<String>,
    /// The words of an operand or a result.
    words: usize,
    pub path: PathBuf,
}

impl Architecture {
    pub fn name(self) -> &'static str {
        match self {
            Self::X86 => "x86_64",
            Self::Arm => "aarch64",
        }
    }

    fn is_native(self) -> bool {
        self.name() == std::env::consts::ARCH
    }

    fn target(self) -> String {
        format!("{}-unknown-linux-gnu", self.name())
    }

    fn tool(self, name: &str) -> String {
        if self.is_native() { name.to_owned() } else { format!("{}-linux-gnu-{name}", self.name()) }
    }

    fn emulator(self) -> Option<String> {
        #[cfg(target_arch = "x86_64")]
        let has_kernels = is_x86_feature_detected!("bmi2") && is_x86_feature_detected!("adx");
        #[cfg(not(target_arch = "x86_64"))]
        let has_kernels = true;
        (!self.is_native() || !has_kernels).then(|| format!("qemu-{}", self.name()))
    }

    /// A tool that this machine lacks.
    pub fn missing(self) -> Option<String> {
        let mut rustc = Command::new("rustc");
        rustc.args(["--print", "target-libdir", "--target", &self.target()]);
        if !output(&mut rustc, "").is_ok_and(|directory| Path::new(directory.trim()).is_dir()) {
            return Some(format!("Rust's target {}", self.target()));
        }
        let mut tools = [self.tool("gcc"), self.tool("objdump")].into_iter().chain(self.emulator());
        tools.find(|tool| output(Command::new(tool).arg("--version"), "").is_err())
    }
}

impl Subject {
    pub fn build(architecture: Architecture, features: &[&str]) -> Result<Self, String> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        let directory = std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into());
        let (directory, target) = (root.join(directory), architecture.target());
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--release", "--package", "subject", "--bin", "operations"]);
        let features = [features, &["operations"]].concat().join(",");
        cargo.args(["--no-default-features", "--features", &features, "--target", &target]);
        cargo
            .arg("--target-dir")
            .arg(&directory)
            .current_dir(root)
            .env("LADDERDH_REQUIRE_ASM", "1");
        // No row of the table of paths is called, and they would be most of the build.
        let flags = std::env::var("RUSTFLAGS").unwrap_or_default();
        cargo.env("RUSTFLAGS", format!("{flags} --cfg for_proofs"));
        if !architecture.is_native() {
            let setting = target.to_uppercase().replace('-', "_");
            cargo.env(format!("CARGO_TARGET_{setting}_LINKER"), architecture.tool("gcc"));
        }
        output(&mut cargo, "")?;

        let path = directory.join(target).join("release/operations");
        let syntax = if architecture == Architecture::X86 { "-Mintel" } else { "-Maliases" };
        let mut objdump = Command::new(architecture.tool("objdump"));
        let code = output(objdump.args(["-d", "--no-show-raw-insn", syntax]).arg(&path), "")?;
        let mut program = Program::parse(&code);
        let file = fs::read(&path).map_err(|error| error.to_string())?;
        program.read_constants(&file).map_err(|error| error.to_string())?;
        let (fields, divsteps, wrappers) = (Vec::new(), None, Vec::new());
        let mut subject =
            Self { architecture, program, fields, divsteps, wrappers, words: 0, path };
        for line in output(subject.command().arg("list"), "")?.lines() {
            subject.read_line(line).ok_or(format!("the subject printed `{line}`"))?;
        }
        Ok(subject)
    }

    fn read_line(&mut self, line: &str) -> Option<()> {
        let integer = |digits: &str| BigInt::parse_bytes(digits.as_bytes(), 16);
        match Vec::from_iter(line.split(' '))[..] {
            ["words", count] => self.words = count.parse().ok()?,
            ["field", curve, backend, p, tight, loose, scale_bits, table_shift] => {
                self.fields.push(Field {
                    curve: curve.parse().ok()?,
                    backend: backend.to_owned(),
                    p: integer(p)?,
                    tight_limit: integer(tight)?,
                    loose_limit: integer(loose)?,
                    scale_bits: scale_bits.parse().ok()?,
                    table_shift: table_shift.parse().ok()?,
                    operations: Vec::new(),
                });
            }
            ["operation", name, address] => {
                self.fields.last_mut()?.operations.push((name.to_owned(), address.parse().ok()?));
            }
            ["divsteps", steps, at] => {
                self.divsteps = Some((steps.parse().ok()?, at.parse().ok()?))
            }
            ["wrapper", ref rest @ ..] => self.wrappers.push(rest.join(" ")),
            _ => return None,
        }
        Some(())
    }

    fn command(&self) -> Command {
        let Some(emulator) = self.architecture.emulator() else { return Command::new(&self.path) };
        let mut command = Command::new(emulator);
        let libraries = format!("/usr/{}-linux-gnu", self.architecture.name());
        command.args(["-cpu", "max", "-L", &libraries]).arg(&self.path);
        command
    }

    /// The words that the function at each address really gives for its operands.
    pub fn run<'a>(
        &self,
        calls: impl Iterator<Item = (u64, &'a [BigInt])>,
    ) -> Result<Vec<Vec<u64>>, String> {
        let (mut input, mut count) = (String::new(), 0);
        for (address, operands) in calls {
            let word = |i| operands.get(i / self.words).map_or(0, |it| limb(it, i % self.words));
            let words = String::from_iter((0..3 * self.words).map(|i| format!(" {}", word(i))));
            input += &format!("{address}{words}\n");
            count += 1;
        }
        let words = |line: &str| line.split(' ').map(|word| word.parse().ok()).collect();
        let results =
            Option::<Vec<_>>::from_iter(output(&mut self.command(), &input)?.lines().map(words));
        results
            .filter(|results| results.len() == count)
            .ok_or("the subject's results are garbled".into())
    }
}

fn output(command: &mut Command, input: &str) -> Result<String, String> {
    let mut run = || -> Result<_, Box<dyn std::error::Error>> {
        let mut file = tempfile::tempfile()?;
        file.write_all(input.as_bytes())?;
        file.rewind()?;
        Ok(command.stdin(file).output_checked_utf8()?.stdout)
    };
    run().map_err(|error| error.to_string())
}
