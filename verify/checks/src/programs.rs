//! Running other programs. Their complaints go to the terminal, and a failure is an error.

use std::path::Path;
use std::process::{Command, Stdio};

use command_error::CommandExt;

use crate::Result;

/// `arguments` are split at white space.
pub fn command(program: &str, folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).args(arguments.split_whitespace());
    command
}

pub fn run(command: &mut Command) -> Result {
    Ok(command.status_checked().map(drop)?)
}

/// What `command` printed.
pub fn output(command: &mut Command) -> Result<String> {
    Ok(command.stderr(Stdio::inherit()).output_checked_utf8()?.stdout)
}
