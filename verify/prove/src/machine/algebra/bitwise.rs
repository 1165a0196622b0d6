//! The uses of AND, OR and XOR that are arithmetic.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::linear::{Linear, Range, power};
use super::words::{Stop, Words, is_signed_word};
use crate::machine::code::{Id, Node};

/// A carry is a function of the top bits of two terms and of their sum.
const MAX_LEAVES: usize = 3;

impl Words<'_> {
    pub fn bitwise(&mut self, node: Node, a: Id, b: Id) -> Result<Linear, Stop> {
        let is_disjoint = self.trace.possible[a] & self.trace.possible[b] == 0;
        let (a, b) = (self.exact(a)?, self.exact(b)?);
        let (sum, bit) = (a.clone() + &b, Range::of_bits(1));
        let are_bits = [&a, &b].iter().all(|word| self.facts.range(word).is_within(&bit));
        let constant = |word: &Linear| word.as_constant().and_then(BigInt::to_u64);
        let (common, sum) = match (constant(&a), constant(&b)) {
            _ if is_disjoint => (Linear::default(), sum),
            (_, Some(mask)) => (self.masked(&a, mask), sum),
            (Some(mask), _) => (self.masked(&b, mask), sum),
            _ if are_bits => {
                let (both, one) = self.facts.divide(&sum, 1);
                let sum = one + &(&both * 2);
                (both, sum)
            }
            _ => return Err(Stop::Unknown("mixes the bits of two words, and neither is a mask")),
        };
        let word = match node {
            Node::And(..) => common,
            Node::Or(..) => sum - &common,
            _ => sum - &(&common * 2),
        };
        Ok(self.facts.name(word, &Range::of_bits(if are_bits { 1 } else { 64 })))
    }

    /// Each run of ones in `mask` is the difference of two remainders.
    fn masked(&mut self, word: &Linear, mask: u64) -> Linear {
        let (mask, mut kept) = (u128::from(mask), Linear::default());
        for edge in (1..=64).filter(|edge| (mask ^ (mask << 1)) >> edge & 1 == 1) {
            let below = self.facts.split(word, edge).1;
            kept = if mask >> edge & 1 == 1 { kept - &below } else { kept + &below };
        }
        kept
    }

    pub fn top_bit(&mut self, id: Id) -> Result<Linear, Stop> {
        let mut leaves = Vec::new();
        self.find_leaves(id, &mut leaves);
        if (2..=MAX_LEAVES).contains(&leaves.len())
            && let Some(carry) = self.as_carry(id, &leaves)?
        {
            return Ok(carry);
        }
        let value = self.wrapping(id)?;
        if is_signed_word(&self.facts.range(&value)) {
            return Ok(&self.facts.split(&value, 64).0 * -1);
        }
        self.exact(id).map(|word| self.facts.split(&word, 63).0)
    }

    /// The operands of a node that mixes two words, or inverts one.
    fn mixed(&self, id: Id) -> Option<[Id; 2]> {
        let (Node::And(a, b) | Node::Or(a, b) | Node::Xor(a, b)) = self.trace.nodes[id] else {
            return None;
        };
        let is_disjoint = self.trace.possible[a] & self.trace.possible[b] == 0;
        let is_mask = |id| self.trace.as_constant(id).is_some_and(|mask| mask != u64::MAX);
        (!is_disjoint && !is_mask(a) && !is_mask(b)).then_some([a, b])
    }

    fn find_leaves(&self, id: Id, leaves: &mut Vec<Id>) {
        match self.mixed(id) {
            Some(operands) => operands.into_iter().for_each(|id| self.find_leaves(id, leaves)),
            None if leaves.contains(&id) || self.trace.as_constant(id).is_some() => {}
            None => leaves.push(id),
        }
    }

    /// The top bit of a node, when that of leaf i is bit i of `tops`.
    fn top_when(&self, id: Id, leaves: &[Id], tops: usize) -> bool {
        if let Some(i) = leaves.iter().position(|&leaf| leaf == id) {
            return tops >> i & 1 == 1;
        }
        let top = |id| self.top_when(id, leaves, tops);
        match self.trace.nodes[id] {
            Node::And(a, b) => top(a) & top(b),
            Node::Or(a, b) => top(a) | top(b),
            Node::Xor(a, b) => top(a) ^ top(b),
            Node::Constant(value) => value >> 63 == 1,
            _ => unreachable!("any other node is a leaf"),
        }
    }

    /// Without a carry flag, Rust finds a carry from top bits. This looks for a sum of ±`leaves`
    /// that is nearly a multiple of 2^64, and checks for all top bits that the node tells which.
    fn as_carry(&mut self, id: Id, leaves: &[Id]) -> Result<Option<Linear>, Stop> {
        let mut forms = Vec::new();
        for &leaf in leaves {
            forms.push((self.exact(leaf)?, self.unfolded(leaf)?));
        }
        for choice in 0..3usize.pow(leaves.len() as u32) {
            let signs = (0..leaves.len()).map(|i| choice / 3usize.pow(i as u32) % 3);
            let signs = Vec::from_iter(signs.map(|digit| BigInt::from([1, -1, 0][digit])));
            let (mut sum, mut offset) = (Linear::default(), Linear::default());
            for ((exact, unfolded), sign) in forms.iter().zip(&signs) {
                sum.add_multiple(exact, sign);
                offset.add_multiple(unfolded, sign);
            }
            let offset = offset.map(|it| ((it + power(63)) & (power(64) - 1)) - power(63));
            let slack = self.facts.range(&offset);
            if slack.width() >= power(63) {
                continue;
            }
            // For each choice of top bits that can be: the multiples of 2^64, and the node's bit.
            let mut table = Vec::new();
            for tops in 0..1 << leaves.len() {
                let (mut range, mut can_be) = (Range::new(-&slack.high, -&slack.low), true);
                for (i, ((exact, _), sign)) in forms.iter().zip(&signs).enumerate() {
                    let low = (tops as u64 >> i & 1) << 63;
                    let half = self.facts.range(exact).meet(&Range::new(low, low | u64::MAX >> 1));
                    can_be &= !half.is_empty();
                    range.add_multiple(&half, sign);
                }
                let multiples = Range::new(-(-range.low >> 64u32), range.high >> 64u32);
                if can_be && !multiples.is_empty() {
                    table.push((multiples, BigInt::from(self.top_when(id, leaves, tops))));
                }
            }
            for slope in [0, 1, -1] {
                let mut rests = table.iter().flat_map(|(multiples, bit)| {
                    [&multiples.low, &multiples.high].map(|multiple| bit - multiple * slope)
                });
                let Some(rest) = rests.next() else { continue };
                if rests.all(|other| other == rest) {
                    let multiple = self.facts.split(&(&(sum - &offset) * slope), 64).0;
                    return Ok(Some(self.facts.name(multiple.plus(rest), &Range::of_bits(1))));
                }
            }
        }
        Ok(None)
    }
}
