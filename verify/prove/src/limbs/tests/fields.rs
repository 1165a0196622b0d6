//! Whole operations: on concrete operands, each symbolic limb is the limb that plain words give.

use fastrand::Rng;
use ladderdh::__internals::arch::{Emulated, Plain};
use ladderdh::__internals::field::{Fields, FmaField, IfmaField, Prime256, Prime25519};
use num_integer::Integer as _;

use super::super::contract::claims;
use super::super::field::{Field, OnLimbs, Operation, Output, Unsaturated};
use super::super::form::power_of_two;
use super::super::integer::Integer;
use super::super::range::Range;
use super::super::rules::Content;
use super::super::session::{self, Lanes, Session};
use super::super::word::{Symbolic, Symbolic32};
use super::{Point, sample};

type Twin = fn(Emulated<4>, Operation, &[Vec<Plain<4>>]) -> Output<Plain<4>>;

fn compare(field: Field, twin: Twin) {
    let rng = &mut Rng::with_seed(2);
    for (_, operations) in claims() {
        let operation = operations[rng.usize(..operations.len())];
        session::begin();
        let operands = Vec::from_iter(field.inputs(operation).into_iter().map(|input| input.words));
        let input_count = session::with(|session| session.rules.integers.variables.len());
        let symbolic = (field.run)(operation, &operands).limbs;

        session::with(|session| {
            for _ in 0..12 {
                let mut point = inputs(rng, session, input_count, &operands.concat());
                point.extend(&session.rules.integers.variables);
                let plain = |word: &Lanes| {
                    Plain(
                        word.all()
                            .map(|lane| point.bits(&session.content(lane).unwrap(), 64) as u64),
                    )
                };
                let plain = |words: &[Lanes]| Vec::from_iter(words.iter().map(plain));
                let concrete = twin(
                    Emulated,
                    operation,
                    &Vec::from_iter(operands.iter().map(|words| plain(words))),
                );
                let lanes = |words: Vec<Plain<4>>| Vec::from_iter(words.iter().map(|word| word.0));
                assert_eq!(lanes(plain(&symbolic)), lanes(concrete.limbs), "{operation:?}");
            }
        });
    }
}

/// Values for the first `count` variables, at which each of `words` is an integer within its bound.
fn inputs(rng: &mut Rng, session: &Session, count: usize, words: &[Lanes]) -> Point {
    let variables = &session.rules.integers.variables[..count];
    let mut point = Point(variables.iter().map(|variable| sample(rng, &variable.range)).collect());
    for lane in words.iter().flat_map(|word| word.all()) {
        let Ok(Content::Bits(Integer { form, range, .. })) = session.content(lane) else {
            panic!()
        };
        let vars = form.numerator().terms().flat_map(|(monomial, _)| monomial);
        let Some(newest) = vars.max().map(|&var| var as usize) else { continue };
        loop {
            // A top limb that is what the others leave of a value must be whole.
            let rest =
                point.numerator_at(&form).mod_floor(&power_of_two((-form.exponent()).max(0)));
            point.0[newest] -= rest;
            if range.contains(&Range::exactly(point.at(&form)))
                && variables[newest].range.contains(&Range::exactly(point.0[newest].clone()))
            {
                break;
            }
            point.0[newest] = sample(rng, &variables[newest].range);
        }
    }
    point
}

macro_rules! compare_fields {
    ($($test:ident: $prime:ty),*) => {$(
        #[test]
        #[cfg_attr(debug_assertions, ignore = "needs --profile prove")]
        fn $test() {
            type Narrow<L> = <$prime as Fields>::Narrow<L>;
            compare(<Narrow<Symbolic>>::field(), <Narrow<Plain<4>>>::run);
            compare(<Narrow<Symbolic32>>::field(), <Narrow<Plain<4>>>::run);
            compare(<FmaField<$prime, Symbolic>>::field(), <FmaField<$prime, Plain<4>>>::run);
            compare(<IfmaField<$prime, Symbolic>>::field(), <IfmaField<$prime, Plain<4>>>::run);
        }
    )*};
}

compare_fields!(folded_fields_agree_with_their_twins: Prime25519, montgomery_fields_agree_with_their_twins: Prime256);
