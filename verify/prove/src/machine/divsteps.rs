//! The divstep kernel has no product, so the solver takes it whole, as vectors of bits.

use std::collections::HashMap;

use ladderdh::__internals::field::divstep::{BIAS, VALUE_SHIFT};
use num_bigint::BigInt;

use super::code::{Call, Id, Node, Trace};
use super::operation::compare;
use super::solver::Solver;
use super::subject::Subject;

const RUNS: usize = 200;

/// A step on ζ = −δ − 1/2 and the packed f and g, as `field/divstep.rs` defines it. Sums wrap. A step moves |ζ|
/// by at most two, so no inversion takes it out of the range that the claim is for.
const DEFINITION: &str = "
    (define-sort Word () (_ BitVec 64))
    (define-fun small ((zeta Word)) Bool (bvult (bvadd zeta (_ bv65536 64)) (_ bv131072 64)))
    (define-fun odd ((g Word)) Bool (distinct (bvand g bit) (_ bv0 64)))
    (define-fun swaps ((zeta Word) (g Word)) Bool (and (odd g) (bvslt zeta (_ bv0 64))))
    (define-fun next0 ((zeta Word) (f Word) (g Word)) Word
        (ite (swaps zeta g) (bvsub (bvneg zeta) (_ bv2 64)) (bvsub zeta (_ bv1 64))))
    (define-fun next1 ((zeta Word) (f Word) (g Word)) Word
        (bvshl (ite (swaps zeta g) (bvsub g bias) f) (_ bv1 64)))
    (define-fun next2 ((zeta Word) (f Word) (g Word)) Word
        (ite (swaps zeta g) (bvsub g f) (ite (odd g) (bvadd g f) g)))
";

pub fn prove(subject: &Subject) -> Result<(), String> {
    let Subject { architecture, program, divsteps, .. } = subject;
    let (steps, entry) = divsteps.ok_or("the subject does not list it")?;
    let operands = vec![vec![None]; 3];
    let call = Call { architecture: *architecture, program, entry, operands, result_limbs: 3 };
    let trace = call.trace(None)?;

    let rng = &mut fastrand::Rng::with_seed(1);
    let mut states = Vec::from_iter((0..RUNS).map(|_| [rng.i64(-8..8), rng.i64(..), rng.i64(..)]));
    let samples =
        Vec::from_iter(states.iter().map(|it| it.map(|word| BigInt::from(word as u64)).to_vec()));
    compare(&trace, &samples, &subject.run(samples.iter().map(|it| (entry, &it[..])))?)?;
    let runs = Vec::from_iter(states.iter().map(|state| trace.evaluate(|i, _| state[i] as u64)));

    // The solver takes one step at a time. The runs only suggest where each step ends.
    let solver = Solver::of_bits()?;
    let input = |operand| trace.nodes.iter().position(|&it| it == Node::Input { operand, limb: 0 });
    let mut before = [0, 1, 2].map(|operand| input(operand).expect("each operand has a node"));
    for step in 1..=steps {
        let bit = 1u64 << (VALUE_SHIFT + step - 1);
        let constant =
            |name, value| format!("(define-fun {name} () (_ BitVec 64) (_ bv{value} 64))");
        let definition = constant("bit", bit) + &constant("bias", BIAS as u64) + DEFINITION;
        states.iter_mut().for_each(|state| *state = next(*state, bit));
        let (mut after, horizon) = (before, before.into_iter().fold(0, Id::max));
        for (i, name) in ["ζ", "f", "g"].into_iter().enumerate() {
            let fits = |&id: &Id| runs.iter().zip(&states).all(|(run, it)| run[id] == it[i] as u64);
            let found = (0..trace.nodes.len()).find(fits);
            let wrong = || format!("{name} may be wrong after step {step}");
            after[i] = if step == steps { trace.results[i] } else { found.ok_or_else(wrong)? };

            let mut terms =
                Terms { trace: &trace, horizon, names: HashMap::new(), text: definition.clone() };
            let [zeta, f, g] = before.map(|id| terms.name(id));
            let zeta = zeta?;
            let claim = format!("{} (next{i} {zeta} {} {})", terms.name(after[i])?, f?, g?);
            let query = format!("{}(assert (small {zeta}))(assert (distinct {claim}))", terms.text);
            if !solver.is_impossible(&query)? {
                return Err(wrong());
            }
        }
        before = after;
    }
    Ok(())
}

fn next([zeta, f, g]: [i64; 3], bit: u64) -> [i64; 3] {
    match (g as u64 & bit != 0, zeta < 0) {
        (true, true) => [-2 - zeta, g.wrapping_sub(BIAS) << 1, g.wrapping_sub(f)],
        (true, false) => [zeta - 1, f << 1, g.wrapping_add(f)],
        (false, _) => [zeta - 1, f << 1, g],
    }
}

/// Nodes as the solver reads them.
struct Terms<'a> {
    trace: &'a Trace,
    /// A sum or a choice up to here stands for any word. Shifts and flags are followed back, as a
    /// step may read a flag that the one before it left.
    horizon: Id,
    names: HashMap<Id, String>,
    text: String,
}

impl Terms<'_> {
    fn name(&mut self, id: Id) -> Result<String, String> {
        let (word, node) = (|value: u64| format!("(_ bv{value} 64)"), self.trace.nodes[id]);
        if let Some(name) = self.trace.as_constant(id).map(word).or(self.names.get(&id).cloned()) {
            return Ok(name);
        }
        let is_free = id <= self.horizon && matches!(node, Node::Sum(_) | Node::Select { .. });
        let operands = if is_free { Vec::new() } else { node.operands() };
        let operands =
            operands.into_iter().map(|id| self.name(id)).collect::<Result<Vec<_>, _>>()?;
        let (name, zero) = (format!("n{}", self.names.len()), word(0));
        self.names.insert(id, name.clone());
        self.text += &format!("(declare-const {name} Word)\n");
        let term = match (node, &operands[..]) {
            (_, []) => return Ok(name),
            (Node::Sum(sum), [a, b, carry]) => {
                format!(
                    "({} {a} (bvadd {b} {carry}))",
                    if sum.subtracts { "bvsub" } else { "bvadd" }
                )
            }
            (Node::And(..), [a, b]) => format!("(bvand {a} {b})"),
            (Node::Or(..), [a, b]) => format!("(bvor {a} {b})"),
            (Node::Xor(..), [a, b]) => format!("(bvxor {a} {b})"),
            (Node::Left(_, count), [a]) => format!("(bvshl {a} {})", word(count.into())),
            (Node::Right(_, count), [a]) => format!("(bvlshr {a} {})", word(count.into())),
            (Node::IsZero(_), [a]) => format!("(ite (= {a} {zero}) {} {zero})", word(1)),
            (Node::Select { .. }, [bit, set, clear]) => {
                format!("(ite (= {bit} {zero}) {clear} {set})")
            }
            _ => {
                return Err(format!(
                    "it has a carry or a product, at {:#x}",
                    self.trace.sources[id]
                ));
            }
        };
        self.text += &format!("(assert (= {name} {term}))\n");
        Ok(name)
    }
}
