//! The claims, and what became of each.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use ladderdh::CurveId;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// A proof that should go through does not. This fails the run.
    Refuted(String),
    /// Known to be beyond the prover, for this reason. It is listed by name.
    NotProved(String),
}

/// A bare message, as from `?` on a `Result<_, String>`, is a refutation.
impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Refuted(message)
    }
}

pub type Verdict = Result<(), Failure>;

pub struct Claim {
    pub part: &'static str,
    pub curve: CurveId,
    /// The back end, the representation or the module.
    pub subject: String,
    pub operation: String,
    pub verdict: Verdict,
    /// The other claims about its curve that its proof uses, by their [`link`](Self::link)s.
    pub relies_on: BTreeSet<String>,
}

impl Claim {
    /// Its name without the curve.
    pub fn link(&self) -> String {
        format!("{}, {}, {}", self.part, self.subject, self.operation)
    }
}

thread_local!(static RELIED_ON: RefCell<BTreeSet<String>> = RefCell::default());

/// The proof under way holds only if the claim with that [`link`](Claim::link) does.
pub fn rely_on(link: &str) {
    RELIED_ON.with_borrow_mut(|links| links.insert(link.to_owned()));
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { part, curve, subject, operation, verdict, .. } = self;
        let (word, why) = match verdict {
            Ok(()) => ("proved", String::new()),
            Err(Failure::Refuted(why)) => ("REFUTED", format!(": {why}")),
            Err(Failure::NotProved(why)) => ("not proved", format!(": {why}")),
        };
        write!(f, "{word}: {part}, {curve}, {subject}, {operation}{why}")
    }
}

pub struct Report {
    curves: Vec<CurveId>,
    /// The names of the claims or groups to try, as [`Claim`] prints them. With none, all are tried.
    pub only: Vec<String>,
    part: &'static str,
    pub claims: Vec<Claim>,
}

impl Report {
    pub fn new(curves: Vec<CurveId>) -> Self {
        Self { curves, only: Vec::new(), part: "", claims: Vec::new() }
    }

    pub fn wants(&self, curve: CurveId) -> bool {
        self.curves.contains(&curve)
    }

    /// Runs `proof`, if it is wanted. A panic refutes the claim.
    pub fn claim(
        &mut self,
        curve: CurveId,
        subject: &str,
        operation: &str,
        proof: impl FnOnce() -> Verdict,
    ) {
        let name = format!("{}, {curve}, {subject}, {operation}, ", self.part);
        let is_named = self.only.iter().any(|only| name.starts_with(&format!("{only}, ")));
        if !(self.wants(curve) && (is_named || self.only.is_empty())) {
            return;
        }
        let verdict = verdict_of(proof);
        let (subject, operation) = (subject.to_owned(), operation.to_owned());
        let claim = Claim {
            part: self.part,
            curve,
            subject,
            operation,
            verdict,
            relies_on: RELIED_ON.take(),
        };
        if claim.verdict.is_err() || is_named {
            println!("{claim}");
        }
        self.claims.push(claim);
    }

    /// Runs one part, and prints what it proved.
    pub fn run(&mut self, part: &'static str, prove: fn(&mut Self)) {
        let (start, first) = (Instant::now(), self.claims.len());
        self.part = part;
        prove(self);
        let claims = &self.claims[first..];
        let proved = Vec::from_iter(claims.iter().filter(|claim| claim.verdict.is_ok()));
        let groups = proved.chunk_by(|a, b| (a.curve, &a.subject) == (b.curve, &b.subject));
        for group in groups.filter(|_| self.only.is_empty()) {
            let operations = Vec::from_iter(group.iter().map(|claim| &*claim.operation)).join(", ");
            println!("proved: {part}, {}, {}: {operations}", group[0].curve, group[0].subject);
        }
        let seconds = start.elapsed().as_secs_f32();
        println!("{part}: {} of {} claims proved in {seconds:.1} s", proved.len(), claims.len());
    }

    pub fn is_refuted(&self) -> bool {
        self.claims.iter().any(|claim| matches!(claim.verdict, Err(Failure::Refuted(_))))
    }
}

/// What `proof` returns, or the message of its panic.
pub fn verdict_of(proof: impl FnOnce() -> Verdict) -> Verdict {
    catch_unwind(AssertUnwindSafe(proof)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<&str>().copied();
        let message = text.or(panic.downcast_ref::<String>().map(String::as_str));
        Err(Failure::Refuted(message.unwrap_or("a panic").to_owned()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn report(curve: CurveId, only: Option<&str>) -> Report {
        let mut report =
            Report { only: Vec::from_iter(only.map(str::to_owned)), ..Report::new(vec![curve]) };
        report.run("part", |report| {
            report.claim(CurveId::X25519, "field", "mul", || Ok(()));
            report.claim(CurveId::X25519, "field", "mul_small", || panic!("limb 3"));
            report.claim(CurveId::P256, "field", "mul", || Err(Failure::NotProved("hard".into())));
        });
        report
    }

    #[test]
    fn a_panic_refutes_its_claim_by_name() {
        let report = report(CurveId::X25519, None);
        assert!(report.is_refuted());
        assert_eq!(report.claims[1].to_string(), "REFUTED: part, X25519, field, mul_small: limb 3");
    }

    #[test]
    fn only_the_wanted_claims_are_tried() {
        let outcome = |curve, only| {
            let report = report(curve, only);
            (report.claims.len(), report.is_refuted())
        };
        assert_eq!(outcome(CurveId::P256, None), (1, false));
        assert_eq!(outcome(CurveId::X25519, Some("part, X25519, field")), (2, true));
        assert_eq!(outcome(CurveId::X25519, Some("part, X25519, field, mul")), (1, false));
    }
}
