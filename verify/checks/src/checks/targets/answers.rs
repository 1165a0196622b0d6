//! The results of the host's release build, which the test suite holds to the standards.

use std::collections::HashMap;
use std::process::Command;

use crate::Result;
use crate::checks::subject::{CURVES, Row, Subject, rows};
use crate::checks::verdict;

pub struct Answers {
    pub host: Subject,
    results: HashMap<String, String>,
}

impl Answers {
    pub fn of_host() -> Result<Self> {
        let host = Subject::release(CURVES)?;
        let rows = rows(&mut host.command(&["answers", "auto"]))?;
        let rows = rows.into_iter().filter(|row| !row.case.contains("-tail"));
        Ok(Self { host, results: rows.map(|row| (question(&row), row.value)).collect() })
    }

    /// `command` runs a subject. Its cases that hold all `words` must give the host's results.
    pub fn compare(&self, command: &mut Command, words: &[&str]) -> Result {
        let rows = rows(command.arg("answers").args(words))?;
        // Batches have a length that suits their back end, and start with the same keys.
        let agrees = |row: &&Row| {
            self.results.get(&question(row)).is_some_and(|expected| {
                expected.split(' ').zip(row.value.split(' ')).all(|(a, b)| a == b)
            })
        };
        let wrong = rows.iter().filter(|row| !agrees(row));
        verdict(wrong.map(|row| format!("{}: differs from the host", row.case)).collect())
    }
}

/// A case's name without its back end.
fn question(row: &Row) -> String {
    let mut words: Vec<_> =
        row.case.split(' ').map(|word| word.trim_end_matches("-tail")).collect();
    words.remove(1);
    words.join(" ")
}
