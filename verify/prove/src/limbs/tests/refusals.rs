//! What is wrong is refused, and what is right beside it is not.

use ladderdh::__internals::arch::{Cpu, Plain, Word};
use ladderdh::__internals::field::{
    Fields, FmaField, IfmaField, Prime256, Prime384, Prime25519, Prime41417,
};

use super::super::TRAITS;
use super::super::contract::unknown_methods;
use super::super::doubles::{LEMMA, prove_rounding};
use super::super::field::{Field, Operation, Output, Unsaturated};
use super::super::form::power_of_two;
use super::super::session::Lanes;
use super::super::word::{Symbolic, Symbolic32};
use crate::report::Failure;

const MUL: Operation = Operation::Mul { inlined: false };

type Narrow<P, L> = <P as Fields>::Narrow<L>;
type Ifma25519 = IfmaField<Prime25519, Symbolic>;

#[track_caller]
fn assert_refused(verdict: Result<(), String>, words: &[&str]) {
    let why = verdict.expect_err("it was proved");
    assert!(words.iter().all(|word| why.contains(word)), "{why}");
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --profile prove")]
fn a_bound_that_is_widened_past_what_holds() {
    for (mut field, cause) in [
        (<Narrow<Prime25519, Symbolic>>::field(), "overflow u32"),
        (<Narrow<Prime25519, Symbolic32>>::field(), "overflow u32"),
        (<Narrow<Prime256, Symbolic32>>::field(), "overflow"),
        (<FmaField<Prime25519, Symbolic>>::field(), "one whole spacing"),
        (<FmaField<Prime41417, Symbolic>>::field(), "one spacing"),
        (<IfmaField<Prime256, Symbolic>>::field(), "overflow u52"),
    ] {
        field.prove(&[MUL]).unwrap();
        field.loose[2].max *= 8;
        assert_refused(field.prove(&[MUL]), &["limb ", cause]);
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --profile prove")]
fn a_bound_that_is_wrong_by_one() {
    let mut field = Ifma25519::field();
    field.loose[3].max = power_of_two(52) - 1;
    field.prove(&[MUL]).unwrap();
    field.loose[3].max += 1;
    assert_refused(field.prove(&[MUL]), &["overflow u52"]);

    let mut field = <Narrow<Prime256, Symbolic>>::field();
    field.tight[4].max -= 1;
    assert_refused(field.prove(&[MUL]), &["limb 4 is in", "Tight allows"]);
}

/// Factors of 52 bits fit the doubles, but their products leave the spacing of 2^51.
#[test]
#[cfg_attr(debug_assertions, ignore = "needs --profile prove")]
fn a_product_that_rounds_in_the_wrong_place() {
    let mut field = <FmaField<Prime41417, Symbolic>>::field();
    field.loose[0].max = power_of_two(52) - 1;
    assert_refused(field.prove(&[MUL]), &["limb 0", "one spacing"]);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --profile prove")]
fn a_product_that_can_fall_below_its_binade() {
    let mut field = <FmaField<Prime384, Symbolic>>::field();
    field.prove(&[MUL]).unwrap();
    field.loose[5].min -= 1;
    assert_refused(field.prove(&[MUL]), &["limb ", "spacing"]);
}

/// Each limb of the product would still be tight.
#[test]
#[cfg_attr(debug_assertions, ignore = "needs --profile prove")]
fn a_montgomery_product_that_can_reach_twice_the_prime() {
    let mut field = <IfmaField<Prime256, Symbolic>>::field();
    field.loose[4].max = field.loose[4].max.clone() * 2 + 1;
    field.tight[4].max *= 8;
    assert_refused(field.prove(&[MUL]), &["limb 4 takes the value"]);
}

/// Adds one to the low 60 bits and takes it off again, with or without the carry out of them.
fn there_and_back<W: Word, const CARRIES: bool>(word: W) -> W {
    let one = word.cpu().splat(1);
    let sum = word.low_bits(60) + one;
    let high = if CARRIES { word.shr(60) + sum.shr(60) } else { word.shr(60) };
    high.shl(60) + sum.low_bits(60) - one
}

fn with_detour<const CARRIES: bool>(
    operation: Operation,
    operands: &[Vec<Lanes>],
) -> Output<Lanes> {
    let mut operands = operands.to_vec();
    operands[0][2] = there_and_back::<Symbolic, CARRIES>(Symbolic(operands[0][2])).0;
    (Ifma25519::field().run)(operation, &operands)
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --profile prove")]
fn a_carry_that_is_lost_on_one_input_in_two_to_the_sixty() {
    let is_lost = |limb| there_and_back::<_, false>(Plain([limb])).0 != [limb];
    let rng = &mut fastrand::Rng::with_seed(3);
    assert!(is_lost((1 << 60) - 1) && !(0..100_000).any(|_| is_lost(rng.u64(..=1 << 61))));

    let prove = |run| Field { run, ..Ifma25519::field() }.prove(&[Operation::Sub]);
    prove(with_detour::<true>).unwrap();
    assert_refused(prove(with_detour::<false>), &["limb 3 is wrong modulo p", "a carry at bit 60"]);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --profile prove")]
fn a_wrong_constant_or_lane() {
    let prove = |run, operation| Field { run, ..Ifma25519::field() }.prove(&[operation]);
    let off_by_one: fn(_, &[_]) -> _ = |operation, operands| {
        let mut output = (Ifma25519::field().run)(operation, operands);
        let limb: Symbolic = Symbolic(output.limbs[3]);
        output.limbs[3] = (limb + limb.cpu().splat(1)).0;
        output
    };
    assert_refused(prove(off_by_one, MUL), &["from limb 3 up"]);

    let other_lanes: fn(_, &[_]) -> _ = |_, operands| {
        (Ifma25519::field().run)(Operation::AddOrSub([false, true, true, false]), operands)
    };
    assert_refused(
        prove(other_lanes, Operation::AddOrSub([false, true, false, false])),
        &["lane 2"],
    );
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --profile prove")]
fn a_value_that_leaves_its_word() {
    let run: fn(_, &[Vec<Lanes>]) -> _ = |operation, operands| {
        <Symbolic>::lane(Symbolic(operands[0][0]), 0);
        (Ifma25519::field().run)(operation, operands)
    };
    assert_refused(Field { run, ..Ifma25519::field() }.prove(&[MUL]), &["plain integer"]);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --profile prove")]
fn a_store_with_more_to_subtract_than_it_does() {
    // Only the second prime leaves room in its top word for what is too large.
    for (mut field, cause) in [
        (<Narrow<Prime25519, Symbolic>>::field(), "word 3 is wrong modulo p"),
        (<Narrow<Prime41417, Symbolic>>::field(), "2·p or more"),
    ] {
        field.prove_store().unwrap();
        field.tight.last_mut().unwrap().max *= 2;
        assert_refused(field.prove_store(), &[cause]);
    }
}

#[test]
fn the_lemma_in_another_rounding_mode() {
    assert_eq!(prove_rounding(LEMMA, 60), Ok(()));
    let verdict = prove_rounding(&LEMMA.replace("RNE", "RTZ"), 60);
    assert!(matches!(verdict, Err(Failure::Refuted(why)) if why.ends_with("`sat`")));
}

#[test]
fn a_method_without_a_contract() {
    assert_eq!(unknown_methods(&TRAITS.replace("fn sub_twice(", "fn sub_thrice(")), ["sub_thrice"]);
}
