//! The checks that `cargo xtask <command>` runs.

#[macro_use]
#[path = "../../../src/lists.rs"]
mod lists;

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod checks;
mod downstream;
mod faults;
mod profile;

use std::path::Path;
use std::process::ExitCode;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

struct Command {
    name: &'static str,
    about: &'static str,
    run: fn(arguments: &[String]) -> Result,
}

const COMMANDS: &[Command] = &[
    Command {
        name: "downstream",
        about: "use the crate and its facades from outside",
        run: downstream::run,
    },
    Command {
        name: "faults",
        about: "plant faults for the tests and the prover",
        run: faults::run,
    },
    Command {
        name: "profiles",
        about: "time a user's program in each profile",
        run: downstream::profiles::run,
    },
    #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
    Command {
        name: "ct",
        about: "look for secret branches and addresses with valgrind",
        run: checks::ct::run,
    },
    #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
    Command {
        name: "trace",
        about: "the same for AVX-512 and AArch64, by stepping through it",
        run: checks::trace::run,
    },
    #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
    Command { name: "model", about: "model the speed on Arm cores", run: checks::model::run },
    #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
    Command {
        name: "timing",
        about: "compare the times of fixed and random secrets",
        run: checks::timing::run,
    },
    #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
    Command { name: "wipe", about: "look for secrets left behind", run: checks::wipe::run },
    #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
    Command {
        name: "disassembly",
        about: "look for stray calls and unsafe instructions",
        run: checks::disassembly::run,
    },
    #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
    Command {
        name: "targets",
        about: "build and run on other targets, CPUs and profiles",
        run: checks::targets::run,
    },
];

/// The root of the repository.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .expect("this package lies in the repository")
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let named = |command: &&Command| arguments.first().is_some_and(|name| name == command.name);
    let Some(command) = COMMANDS.iter().find(named) else {
        eprintln!("usage: cargo xtask <command>\n");
        for Command { name, about, .. } in COMMANDS {
            eprintln!("  {name:<12} {about}");
        }
        return ExitCode::FAILURE;
    };
    match (command.run)(&arguments[1..]) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
