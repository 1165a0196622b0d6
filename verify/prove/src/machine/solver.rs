//! One z3 process, which answers one question after another.

use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

/// z3 counts its own steps, so unlike a time limit this gives one answer on every machine.
const EFFORT: u32 = 20_000_000;

pub struct Solver {
    process: RefCell<(Child, BufReader<ChildStdout>)>,
    check: &'static str,
}

impl Solver {
    pub fn of_reals() -> Result<Self, String> {
        Self::start("QF_LRA", "(check-sat)")
    }

    /// Splitting on the choices first leaves sums that are equal on sight.
    pub fn of_bits() -> Result<Self, String> {
        Self::start(
            "QF_BV",
            "(check-sat-using (then simplify solve-eqs blast-term-ite simplify qfbv))",
        )
    }

    fn start(logic: &str, check: &'static str) -> Result<Self, String> {
        let mut command = Command::new("z3");
        let child = command.arg("-in").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.map_err(|error| format!("cannot run z3: {error}"))?;
        let answers = BufReader::new(child.stdout.take().expect("it is piped"));
        let solver = Self { process: RefCell::new((child, answers)), check };
        solver.send(&format!("(set-option :rlimit {EFFORT}) (set-logic {logic})")).map_err(lost)?;
        Ok(solver)
    }

    fn send(&self, text: &str) -> io::Result<()> {
        writeln!(self.process.borrow_mut().0.stdin.as_mut().expect("it is piped"), "{text}")
    }

    /// Whether the declarations and assertions of `query` are shown to have no solution.
    pub fn is_impossible(&self, query: &str) -> Result<bool, String> {
        self.send(&format!("(push)\n{query}\n{}\n(pop)", self.check)).map_err(lost)?;
        let mut answer = String::new();
        self.process.borrow_mut().1.read_line(&mut answer).map_err(lost)?;
        match answer.trim() {
            "unsat" => Ok(true),
            "sat" | "unknown" => Ok(false),
            // Its later answers might belong to other questions.
            other => {
                let _ = self.process.borrow_mut().0.kill();
                Err(format!("z3 answered `{other}`"))
            }
        }
    }
}

fn lost(error: io::Error) -> String {
    format!("z3 has stopped: {error}")
}

impl Drop for Solver {
    fn drop(&mut self) {
        // This closes its input, at which it ends.
        let _ = self.process.get_mut().0.wait();
    }
}
