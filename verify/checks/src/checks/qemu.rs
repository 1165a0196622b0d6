//! Runs an AArch64 subject under `verify/plugin`.

use std::fs;

use super::binary::Binary;
use super::output;
use super::subject::{self, Subject};
use crate::Result;

pub struct Recorder<'a> {
    subject: &'a Subject,
    mark: u64,
}

impl<'a> Recorder<'a> {
    pub fn new(subject: &'a Subject) -> Result<Self> {
        output(subject::cargo("plugin").args([
            "build",
            "--quiet",
            "--release",
            "--package",
            "plugin",
        ]))?;
        let binary = Binary::read(&subject.0)?;
        let mark =
            binary.functions.values().find(|function| function.name == "subject::mark::mark");
        Ok(Self { subject, mark: mark.ok_or("the subject has no mark")?.address })
    }

    /// What the subject printed, and the plugin's numbers for each marked run.
    pub fn run(
        &self,
        core: &str,
        lists: bool,
        arguments: &[&str],
    ) -> Result<(String, Vec<Vec<u64>>)> {
        let file = tempfile::NamedTempFile::new()?;
        let mut command = self.subject.command_on(core, arguments);
        command.env("QEMU_PLUGIN", subject::directory().join("plugin/release/libplugin.so"));
        command.env("PLUGIN_MARK", self.mark.to_string()).env("PLUGIN_FILE", file.path());
        let printed = output(command.envs(lists.then_some(("PLUGIN_LISTS", ""))))?;
        let numbers =
            |line: &str| line.split(' ').map(str::parse).collect::<std::result::Result<_, _>>();
        let runs = fs::read_to_string(file)?
            .lines()
            .map(numbers)
            .collect::<std::result::Result<_, _>>()?;
        Ok((printed, runs))
    }
}
