//! The masks and the lookups, which each depend on a few bits of a scalar. Every value of those is tried.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use ladderdh::__internals::Uint;

use super::pattern::NO_FORMULA;
use super::session;
use super::term::{Id, Op, Term, get, operands, zero};

/// One value of the scalar.
pub struct Case {
    scalar: Uint,
    words: HashMap<Id, u64>,
}

impl Case {
    pub fn new(scalar: Uint) -> Self {
        Self { scalar, words: HashMap::default() }
    }

    pub fn word(&mut self, id: Id) -> u64 {
        if let Some(&known) = self.words.get(&id) {
            return known;
        }
        let word = match &*get(id) {
            &Term::Literal(word) => word,
            &Term::Bits { position, count, .. } => {
                let bit =
                    |i: usize| self.scalar.0.get(i / 64).map_or(0, |word| word >> (i % 64) & 1);
                (0..count).map(|i| bit(position + i) << i).sum()
            }
            Term::Op(Op::Pick, parts) => match &*get(parts[0]) {
                Term::Column(entries) => entries[self.word(parts[1]) as usize % 16],
                _ => unreachable!(),
            },
            Term::Op(Op::Blend, parts) => {
                let chosen = self.choose(parts);
                self.word(chosen)
            }
            Term::Op(op, parts) if parts.len() == 2 => {
                match (op, self.word(parts[0]), self.word(parts[1])) {
                    (Op::Minus, a, b) => a.wrapping_sub(b),
                    (Op::And, a, b) => a & b,
                    (Op::Or, a, b) => a | b,
                    (Op::Xor, a, b) => a ^ b,
                    (Op::Shl, a, b) => a << b,
                    (Op::Shr, a, b) => a >> b,
                    (Op::Equal, a, b) => u64::from(a == b).wrapping_neg(),
                    _ => panic!("{NO_FORMULA}"),
                }
            }
            _ => panic!("{NO_FORMULA}"),
        };
        self.words.insert(id, word);
        word
    }

    pub fn is_odd(&mut self, word: Id) -> bool {
        self.word(word) & 1 == 1
    }

    fn choose(&mut self, blend: &[Id]) -> Id {
        match self.word(blend[0]) {
            u64::MAX => blend[1],
            0 => blend[2],
            _ => panic!("a mask is neither set nor clear"),
        }
    }

    /// The element that `id` chooses or looks up.
    pub fn element(&mut self, id: Id) -> Id {
        match &*get(id) {
            Term::Op(Op::Blend, parts) => {
                let chosen = self.choose(parts);
                self.element(chosen)
            }
            Term::Op(how @ (Op::FromWords | Op::FromTable), words) => {
                session::read(*how, &Vec::from_iter(words.iter().map(|&word| self.word(word))))
            }
            _ => id,
        }
    }

    /// The same, and whether it is then negated.
    pub fn signed_element(&mut self, id: Id) -> (Id, bool) {
        let id = self.element(id);
        match operands(Op::Sub, id) {
            Some([from, negated]) if from == zero() => (self.element(negated), true),
            _ => (id, false),
        }
    }
}

/// The bits of the `key`'s scalar on which a [`Case`]'s answers depend: about whole `elements`, and about the
/// lowest bit of `odd`.
pub fn bits_read(key: usize, elements: &[Id], odd: Option<Id>) -> BTreeSet<usize> {
    const ALL: u64 = u64::MAX;
    let mut open =
        Vec::from_iter(elements.iter().map(|&id| (id, ALL)).chain(odd.map(|id| (id, 1))));
    let (mut seen, mut bits) = (HashSet::default(), BTreeSet::new());
    let literal = |id| if let Term::Literal(word) = *get(id) { word } else { ALL };
    while let Some((id, wanted)) = open.pop() {
        match &*get(id) {
            _ if wanted == 0 || !seen.insert((id, wanted)) => {}
            &Term::Bits { key: owner, position, count } => {
                assert_eq!(owner, key, "one key reads another's scalar");
                bits.extend((0..count).filter(|i| wanted >> i & 1 == 1).map(|i| position + i));
            }
            Term::Op(op, parts) => match (op, &parts[..]) {
                (Op::Shl, &[word, count]) => open.push((word, wanted >> literal(count))),
                (Op::Shr, &[word, count]) => open.push((word, wanted << literal(count))),
                (Op::And, &[a, b]) => {
                    open.extend([(a, wanted & literal(b)), (b, wanted & literal(a))])
                }
                (Op::Or | Op::Xor, &[a, b]) => open.extend([(a, wanted), (b, wanted)]),
                (Op::Sub, &[from, negated]) if from == zero() => open.push((negated, ALL)),
                (Op::Add | Op::Sub | Op::Mul | Op::Half | Op::Unshift | Op::IsZero, _) => {}
                _ => open.extend(parts.iter().map(|&part| (part, ALL))),
            },
            _ => {}
        }
    }
    bits
}
