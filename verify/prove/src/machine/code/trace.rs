//! What a function computes, as a list of operations on 64-bit words.

use std::collections::HashMap;

pub type Id = usize;

/// `a + b + carry`, or `a − b − carry`. The carry is zero or one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sum {
    pub a: Id,
    pub b: Id,
    pub carry: Id,
    pub subtracts: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Constant(u64),
    Input {
        operand: usize,
        limb: usize,
    },
    /// A register or a flag that holds nothing of ours. No result may depend on it.
    Unknown(usize),
    Sum(Sum),
    /// One if the sum wrapped.
    Carry(Sum),
    Low(Id, Id),
    High(Id, Id),
    And(Id, Id),
    Or(Id, Id),
    Xor(Id, Id),
    Left(Id, u32),
    Right(Id, u32),
    IsZero(Id),
    Select {
        bit: Id,
        set: Id,
        clear: Id,
    },
}

impl Node {
    pub fn operands(self) -> Vec<Id> {
        use Node::*;
        match self {
            Constant(_) | Input { .. } | Unknown(_) => vec![],
            Sum(sum) | Carry(sum) => vec![sum.a, sum.b, sum.carry],
            Low(a, b) | High(a, b) | And(a, b) | Or(a, b) | Xor(a, b) => vec![a, b],
            Left(a, _) | Right(a, _) | IsZero(a) => vec![a],
            Select { bit, set, clear } => vec![bit, set, clear],
        }
    }

    /// Its value, if it follows from those of its operands.
    fn apply(self, value: impl Fn(Id) -> Option<u64>) -> Option<u64> {
        let wide = |id| value(id).map(u128::from);
        let total = |Sum { a, b, carry, subtracts }| {
            let (a, b) = (wide(a)?, wide(b)? + wide(carry)?);
            Some(if subtracts { a.wrapping_sub(b) } else { a + b })
        };
        Some(match self {
            Self::Constant(constant) => constant,
            Self::Input { .. } | Self::Unknown(_) => return None,
            Self::Sum(sum) => total(sum)? as u64,
            Self::Carry(sum) => u64::from(total(sum)? >> 64 != 0),
            Self::Low(a, b) => (wide(a)? * wide(b)?) as u64,
            Self::High(a, b) => ((wide(a)? * wide(b)?) >> 64) as u64,
            Self::And(a, b) => value(a)? & value(b)?,
            Self::Or(a, b) => value(a)? | value(b)?,
            Self::Xor(a, b) => value(a)? ^ value(b)?,
            Self::Left(a, count) => value(a)? << count,
            Self::Right(a, count) => value(a)? >> count,
            Self::IsZero(a) => u64::from(value(a)? == 0),
            Self::Select { bit, set, clear } => value(if value(bit)? == 1 { set } else { clear })?,
        })
    }
}

#[derive(Default)]
pub struct Trace {
    /// Each follows its operands.
    pub nodes: Vec<Node>,
    /// The address of the instruction that made each node.
    pub sources: Vec<u64>,
    /// The bits of each node that may be set.
    pub possible: Vec<u64>,
    pub results: Vec<Id>,
    /// The address of each instruction that ran.
    pub path: Vec<u64>,
    known: HashMap<Node, Id>,
}

impl Trace {
    pub fn push(&mut self, node: Node) -> Id {
        let node = node.apply(|id| self.as_constant(id)).map_or(node, Node::Constant);
        if let Some(&id) = self.known.get(&node) {
            return id;
        }
        let bits = &self.possible;
        self.possible.push(match node {
            Node::Constant(constant) => constant,
            Node::Carry(_) | Node::IsZero(_) => 1,
            Node::And(a, b) => bits[a] & bits[b],
            Node::Or(a, b) | Node::Xor(a, b) => bits[a] | bits[b],
            Node::Select { set, clear, .. } => bits[set] | bits[clear],
            Node::Left(a, count) => bits[a] << count,
            Node::Right(a, count) => bits[a] >> count,
            // No square is 2 or 3 modulo 4, and the compiler knows it.
            Node::Low(a, b) if a == b => !2,
            _ => u64::MAX,
        });
        self.sources.push(self.path.last().copied().unwrap_or_default());
        self.known.insert(node, self.nodes.len());
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    pub fn constant(&mut self, value: u64) -> Id {
        self.push(Node::Constant(value))
    }

    pub fn as_constant(&self, id: Id) -> Option<u64> {
        if let Node::Constant(value) = self.nodes[id] { Some(value) } else { None }
    }

    pub fn unknown(&mut self) -> Id {
        self.push(Node::Unknown(self.nodes.len()))
    }

    /// The sum, and its carry out.
    pub fn sum(&mut self, mut sum: Sum) -> (Id, Id) {
        if sum.subtracts && sum.a == sum.b {
            sum.a = self.constant(0);
            sum.b = sum.a;
        }
        if [sum.b, sum.carry].map(|id| self.as_constant(id)) == [Some(0); 2] {
            return (sum.a, sum.carry);
        }
        (self.push(Node::Sum(sum)), self.push(Node::Carry(sum)))
    }

    pub fn add(&mut self, a: Id, b: Id) -> Id {
        let carry = self.constant(0);
        self.sum(Sum { a, b, carry, subtracts: false }).0
    }

    pub fn subtract(&mut self, a: Id, b: Id) -> Id {
        let carry = self.constant(0);
        self.sum(Sum { a, b, carry, subtracts: true }).0
    }

    pub fn mask(&mut self, a: Id, mask: u64) -> Id {
        if self.possible[a] & mask == 0 {
            return self.constant(0);
        }
        match self.nodes[a] {
            _ if self.possible[a] & !mask == 0 => a,
            // A byte register is read back, whatever the rest of it held.
            Node::Or(rest, byte) if self.possible[rest] & mask == 0 => self.mask(byte, mask),
            _ => {
                let mask = self.constant(mask);
                self.push(Node::And(a, mask))
            }
        }
    }

    pub fn and(&mut self, a: Id, b: Id) -> Id {
        match (self.as_constant(a), self.as_constant(b)) {
            (_, Some(mask)) => self.mask(a, mask),
            (Some(mask), _) => self.mask(b, mask),
            _ if a == b => a,
            _ => self.push(Node::And(a, b)),
        }
    }

    pub fn or(&mut self, a: Id, b: Id) -> Id {
        match (self.possible[a], self.possible[b]) {
            (_, 0) => a,
            (0, _) => b,
            _ => {
                let borrow = self.as_borrow(a, b).or(self.as_borrow(b, a));
                self.push(borrow.map_or(Node::Or(a, b), Node::Carry))
            }
        }
    }

    /// The compiler writes the borrow of `x − y − bit` as `x < y`, or `x = y` and `bit`.
    fn as_borrow(&self, less: Id, tied: Id) -> Option<Sum> {
        let (Node::Carry(less), Node::And(a, b)) = (self.nodes[less], self.nodes[tied]) else {
            return None;
        };
        let is_tie = |id: Id| {
            let Node::IsZero(difference) = self.nodes[id] else { return false };
            let swapped = Sum { a: less.b, b: less.a, ..less };
            [less, swapped].map(Node::Sum).contains(&self.nodes[difference])
        };
        let (_, carry) = [(a, b), (b, a)].into_iter().find(|&(tie, _)| is_tie(tie))?;
        let is_plain = less.subtracts && self.possible[less.carry] == 0;
        (is_plain && self.possible[carry] == 1).then_some(Sum { carry, ..less })
    }

    pub fn xor(&mut self, a: Id, b: Id) -> Id {
        match self.nodes[a] {
            _ if a == b => self.constant(0),
            Node::Xor(first, second) if second == b => first,
            _ => self.push(Node::Xor(a, b)),
        }
    }

    /// `a`, with the bits of `mask` inverted.
    pub fn flip(&mut self, a: Id, mask: u64) -> Id {
        let mask = self.constant(mask);
        self.xor(a, mask)
    }

    pub fn left(&mut self, a: Id, count: u32) -> Id {
        if count == 0 { a } else { self.push(Node::Left(a, count)) }
    }

    pub fn right(&mut self, a: Id, count: u32) -> Id {
        if count == 0 { a } else { self.push(Node::Right(a, count)) }
    }

    pub fn right_signed(&mut self, a: Id, count: u32) -> Id {
        let (zero, sign) = (self.constant(0), self.right(a, 63));
        let signs = self.subtract(zero, sign);
        if count == 63 { signs } else { self.funnel(signs, a, count) }
    }

    /// The 64 bits of `high`:`low` from bit `count` up.
    pub fn funnel(&mut self, high: Id, low: Id, count: u32) -> Id {
        if count == 0 {
            return low;
        }
        let (high, low) = (self.left(high, 64 - count), self.right(low, count));
        self.or(high, low)
    }

    pub fn select(&mut self, bit: Id, set: Id, clear: Id) -> Id {
        match self.as_constant(bit) {
            Some(bit) => [clear, set][bit as usize],
            None => self.push(Node::Select { bit, set, clear }),
        }
    }

    /// The bits of `set` where `mask` has ones, and those of `clear` elsewhere.
    pub fn blend(&mut self, mask: Id, set: Id, clear: Id) -> Id {
        let inverse = self.flip(mask, u64::MAX);
        let (set, clear) = (self.and(set, mask), self.and(clear, inverse));
        self.or(set, clear)
    }

    /// Whether some result depends on each node.
    pub fn live(&self) -> Vec<bool> {
        let mut live = vec![false; self.nodes.len()];
        self.results.iter().for_each(|&id| live[id] = true);
        for id in (0..live.len()).rev() {
            if live[id] {
                self.nodes[id].operands().into_iter().for_each(|operand| live[operand] = true);
            }
        }
        live
    }

    /// The value of each node on one input.
    pub fn evaluate(&self, input: impl Fn(usize, usize) -> u64) -> Vec<u64> {
        let mut values = Vec::with_capacity(self.nodes.len());
        for &node in &self.nodes {
            values.push(match node {
                Node::Input { operand, limb } => input(operand, limb),
                _ => node.apply(|id| Some(values[id])).unwrap_or_default(),
            });
        }
        values
    }
}
