//! The divstep kernel has no product, so the solver takes it whole, as vectors of bits.

use num_bigint::BigInt;

use super::code::{Call, Id, Node, Sum, Trace};
use super::operation::compare;
use super::solver::Solver;
use super::subject::Subject;

const RUNS: usize = 200;

/// Steps on ζ = −δ − 1/2, f and g, as `field/divstep.rs` defines them. Sums wrap.
const DEFINITION: &str = "
    (define-sort Word () (_ BitVec 64))
    (define-fun odd ((g Word)) Bool (= ((_ extract 0 0) g) #b1))
    (define-fun swaps ((zeta Word) (g Word)) Bool (and (odd g) (bvslt zeta (_ bv0 64))))
    (define-fun next0 ((zeta Word) (f Word) (g Word)) Word
        (ite (swaps zeta g) (bvsub (bvneg zeta) (_ bv2 64)) (bvsub zeta (_ bv1 64))))
    (define-fun next1 ((zeta Word) (f Word) (g Word)) Word (ite (swaps zeta g) g f))
    (define-fun next2 ((zeta Word) (f Word) (g Word)) Word
        (bvashr (ite (swaps zeta g) (bvsub g f) (ite (odd g) (bvadd g f) g)) (_ bv1 64)))
    (declare-const s0 Word) (declare-const s1 Word) (declare-const s2 Word)
";

pub fn prove(subject: &Subject) -> Result<(), String> {
    let Subject { architecture, program, divsteps, .. } = subject;
    let (steps, entry) = divsteps.ok_or("the subject does not list it")?;
    let operands = vec![vec![None]; 3];
    let call = Call { architecture: *architecture, program, entry, operands, result_limbs: 3 };
    let trace = call.trace(None)?;

    let rng = &mut fastrand::Rng::with_seed(1);
    let mut states = Vec::from_iter((0..RUNS).map(|_| [(); 3].map(|()| rng.i64(..))));
    let samples =
        Vec::from_iter(states.iter().map(|it| it.map(|word| BigInt::from(word as u64)).to_vec()));
    compare(&trace, &samples, &subject.run(samples.iter().map(|it| (entry, &it[..])))?)?;
    let runs = Vec::from_iter(states.iter().map(|state| trace.evaluate(|i, _| state[i] as u64)));

    // The solver takes one step at a time. The runs only suggest where each step ends.
    let (solver, nodes) = (Solver::of_bits()?, DEFINITION.to_owned() + &definitions(&trace)?);
    let mut before = "s0 s1 s2".to_owned();
    for step in 1..=steps {
        states.iter_mut().for_each(|state| *state = next(*state));
        let mut after = String::new();
        for (i, name) in ["ζ", "f", "g"].into_iter().enumerate() {
            let fits = |&id: &Id| runs.iter().zip(&states).all(|(run, it)| run[id] == it[i] as u64);
            let found = (0..trace.nodes.len()).find(fits);
            let wrong = || format!("{name} may be wrong after step {step}");
            let id = if step == steps { trace.results[i] } else { found.ok_or_else(wrong)? };
            if !solver
                .is_impossible(&format!("{nodes}(assert (distinct n{id} (next{i} {before})))"))?
            {
                return Err(wrong());
            }
            after += &format!(" n{id}");
        }
        before = after;
    }
    Ok(())
}

fn next([zeta, f, g]: [i64; 3]) -> [i64; 3] {
    match (g & 1 == 1, zeta < 0) {
        (true, true) => [(-2i64).wrapping_sub(zeta), g, g.wrapping_sub(f) >> 1],
        (true, false) => [zeta - 1, f, g.wrapping_add(f) >> 1],
        (false, _) => [zeta.wrapping_sub(1), f, g >> 1],
    }
}

fn definitions(trace: &Trace) -> Result<String, String> {
    let word = |value: u64| format!("(_ bv{value} 64)");
    let is_zero = |id: Id| format!("(= n{id} {})", word(0));
    let mut text = String::new();
    for (id, _) in trace.live().into_iter().enumerate().filter(|&(_, is_live)| is_live) {
        let term = match trace.nodes[id] {
            Node::Constant(value) => word(value),
            Node::Input { operand, .. } => format!("s{operand}"),
            Node::Sum(Sum { a, b, carry, subtracts }) => {
                format!(
                    "({} n{a} (bvadd n{b} n{carry}))",
                    if subtracts { "bvsub" } else { "bvadd" }
                )
            }
            Node::And(a, b) => format!("(bvand n{a} n{b})"),
            Node::Or(a, b) => format!("(bvor n{a} n{b})"),
            Node::Xor(a, b) => format!("(bvxor n{a} n{b})"),
            Node::Left(a, count) => format!("(bvshl n{a} {})", word(count.into())),
            Node::Right(a, count) => format!("(bvlshr n{a} {})", word(count.into())),
            Node::IsZero(a) => format!("(ite {} {} {})", is_zero(a), word(1), word(0)),
            Node::Select { bit, set, clear } => format!("(ite {} n{clear} n{set})", is_zero(bit)),
            _ => {
                return Err(format!(
                    "a carry or a product at {:#x} is beyond it",
                    trace.sources[id]
                ));
            }
        };
        text += &format!("(define-fun n{id} () Word {term})\n");
    }
    Ok(text)
}
