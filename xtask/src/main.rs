//! Developer commands: `cargo xtask <command>`.

mod downstream;
mod tables;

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
    Command { name: "tables", about: "regenerate src/curve/tables", run: tables::run },
];

/// The root of the repository.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the repository")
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
