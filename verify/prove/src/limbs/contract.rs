//! What each operation takes and must give, as `src/field/element.rs` and `sum.rs` state it.

use std::array::from_fn;

use ladderdh::__internals::field::Terms;

use super::field::{Field, Move, Operation, Pick, State};
use super::form::Form;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operand {
    Element(State),
    /// The words of an integer that has no more bits than p.
    Words,
    /// One word below 2^17.
    Small,
}

/// Each claim's name, and its operation with every choice of the public arguments.
pub fn claims() -> Vec<(&'static str, Vec<Operation>)> {
    use Operation::*;
    let subsets = || (0..16).map(|bits| from_fn(|i| bits >> i & 1 == 1));
    let orders = || (0..256).map(|digits| from_fn(|i| digits >> (2 * i) & 3));
    let moves = |moves: Vec<self::Move>| {
        moves
            .into_iter()
            .flat_map(|how| [Move(State::Tight, how), Move(State::Loose, how)])
            .collect()
    };
    let sums = (0..64).filter_map(|i| Terms::new(i / 8, i % 8));
    let picks = subsets().flat_map(|set| [Pick::Merge(set), Pick::Only(set), Pick::Masked(set)]);
    let picks = picks.chain(orders().map(Pick::Shuffle)).chain((0..4).map(Pick::Broadcast));
    vec![
        ("mul", [false, true].map(|inlined| Mul { inlined }).into()),
        ("square", [false, true].map(|inlined| Square { inlined }).into()),
        ("mul_small_add", vec![MulSmallAdd]),
        ("add", vec![Add]),
        ("sub", vec![Sub]),
        ("add_or_sub", subsets().map(AddOrSub).collect()),
        (
            "sum",
            sums.flat_map(|terms| [false, true].map(|inlined| Sum { terms, inlined })).collect(),
        ),
        ("lanes of a sum", picks.map(SumOfLanes).collect()),
        ("sub_tight", vec![SubTight]),
        ("sub_twice", vec![SubTwice]),
        ("half", vec![Half]),
        ("loose", vec![Loose]),
        ("tight", vec![Tight]),
        ("zip", moves([false, true].map(self::Move::Zip).into())),
        ("select", moves(subsets().map(self::Move::Select).collect())),
        ("shuffle", moves(orders().map(self::Move::Shuffle).collect())),
        ("broadcast", moves((0..4).map(self::Move::Broadcast).collect())),
        ("merge", moves(subsets().map(self::Move::Merge).collect())),
        ("zero", vec![Zero]),
        ("one", vec![One]),
        ("from_words", vec![FromWords]),
        ("from_table", vec![FromTable]),
    ]
}

/// The methods that copy or compare plain integers. `loops` runs them.
const ON_PLAIN_INTEGERS: [&str; 4] = ["load", "splat", "is_zero", "to_uint"];

/// The methods in the source of the `traits` that the prover has not heard of.
pub fn unknown_methods(traits: &str) -> Vec<&str> {
    let claims = claims();
    let known =
        claims.iter().map(|(name, _)| *name).chain(ON_PLAIN_INTEGERS).chain(["store", "cpu"]);
    let methods = traits.lines().filter_map(|line| line.trim().strip_prefix("fn "));
    let names = methods.filter_map(|method| method.split(['(', '<']).next());
    names.filter(|name| !known.clone().any(|known| known == *name)).collect()
}

impl Operation {
    pub fn operands(self) -> Vec<Operand> {
        let [tight, loose] = [State::Tight, State::Loose].map(Operand::Element);
        match self {
            Self::Zero | Self::One => vec![],
            Self::FromWords | Self::FromTable => vec![Operand::Words],
            Self::Loose | Self::Half => vec![tight],
            Self::Add | Self::Sub | Self::SubTight | Self::SubTwice | Self::AddOrSub(_) => {
                vec![tight; 2]
            }
            Self::Sum { terms, .. } => vec![tight; terms.added + terms.subtracted],
            Self::SumOfLanes(_) => vec![tight; 2],
            Self::Square { .. } | Self::Tight => vec![loose],
            Self::Mul { .. } => vec![loose; 2],
            Self::MulSmallAdd => vec![loose, Operand::Small, loose],
            Self::Move(state, _) => vec![Operand::Element(state); 2],
        }
    }

    pub fn result(self) -> State {
        match self {
            Self::Add | Self::Sub | Self::Loose | Self::AddOrSub(_) => State::Loose,
            Self::Sum { .. } | Self::SumOfLanes(_) => State::Loose,
            Self::Move(state, _) => state,
            _ => State::Tight,
        }
    }

    /// Whether it can tell lanes apart. No other method may ask its word to be a `Quad`, so there
    /// one set of variables serves all lanes.
    pub fn mixes_lanes(self) -> bool {
        matches!(self, Self::AddOrSub(_) | Self::SumOfLanes(_) | Self::Move(..))
    }

    /// What the limbs of `lane` must add up to modulo p, if operand `k` is `value(k, lane)`.
    pub fn expected(
        self,
        field: &Field,
        lane: usize,
        value: impl Fn(usize, usize) -> Form,
    ) -> Form {
        let (a, b) = (|| value(0, lane), || value(1, lane));
        match self {
            Self::Zero => Form::constant(0),
            Self::One => Form::constant(1).shifted(field.scale_bits),
            Self::FromWords => a().shifted(field.scale_bits),
            Self::FromTable => a().shifted(field.scale_bits - field.table_shift),
            Self::Add => &a() + &b(),
            Self::Sub | Self::SubTight => &a() - &b(),
            Self::AddOrSub(subtracts) if subtracts[lane] => &a() - &b(),
            Self::AddOrSub(_) => &a() + &b(),
            Self::SubTwice => &a() - &b().shifted(1),
            Self::Sum { terms: Terms { added, subtracted }, .. } => {
                let total =
                    |range: std::ops::Range<usize>| range.map(|k| value(k, lane)).sum::<Form>();
                &total(0..added) - &total(added..added + subtracted)
            }
            Self::SumOfLanes(Pick::Only(kept) | Pick::Masked(kept)) if kept[lane] => a(),
            Self::SumOfLanes(Pick::Only(_) | Pick::Masked(_)) => Form::constant(0),
            Self::Half => a().shifted(-1),
            Self::Loose | Self::Tight => a(),
            Self::Mul { .. } => (&a() * &b()).shifted(-field.scale_bits),
            Self::Square { .. } => (&a() * &a()).shifted(-field.scale_bits),
            Self::MulSmallAdd => &(&a() * &b()) + &value(2, lane),
            Self::Move(_, Move::Zip(takes_first)) => value(usize::from(!takes_first), lane),
            Self::Move(_, Move::Select(is_set)) => value(usize::from(!is_set[lane]), lane),
            Self::Move(_, Move::Merge(from_other)) | Self::SumOfLanes(Pick::Merge(from_other)) => {
                value(usize::from(from_other[lane]), lane)
            }
            Self::Move(_, Move::Shuffle(order)) | Self::SumOfLanes(Pick::Shuffle(order)) => {
                value(0, order[lane])
            }
            Self::Move(_, Move::Broadcast(from)) | Self::SumOfLanes(Pick::Broadcast(from)) => {
                value(0, from)
            }
        }
    }
}
