//! The registers and the memory that instructions act on, whatever the architecture.

use std::collections::HashMap;
use std::ops::Range;

use super::listing::Program;
use super::trace::{Id, Node, Trace};

/// The subject's operands and result have this many words.
pub const WORDS: u64 = 9;
pub const RESULT: Range<u64> = 2 << 40..(2 << 40) + 8 * WORDS;
pub const STACK: Range<u64> = 3 << 40..(3 << 40) + (1 << 16);

/// The registers of a calling convention.
pub struct Convention {
    pub arguments: [usize; 2],
    pub stack: usize,
    /// Without one, the return address is on the stack.
    pub link: Option<usize>,
    pub preserved: &'static [usize],
}

pub enum Flow {
    Next,
    Jump(u64),
}

#[derive(Clone, Copy)]
pub struct Flags {
    pub carry: Id,
    pub overflow: Id,
    pub zero: Id,
    pub sign: Id,
    /// Neither carry nor zero, which only x86-64 asks.
    pub above: Id,
}

pub struct Cpu<'a> {
    pub trace: Trace,
    pub registers: [Id; 32],
    pub vectors: [[Id; 2]; 32],
    pub flags: Flags,
    /// The address after the present instruction.
    pub next: u64,
    pub memory: HashMap<u64, Id>,
    pub program: &'a Program,
}

impl Flags {
    pub fn unknown(trace: &mut Trace) -> Self {
        let unknown = trace.unknown();
        Self { carry: unknown, overflow: unknown, zero: unknown, sign: unknown, above: unknown }
    }

    /// The zero and sign flags of a result of `width` bits. The others are unknown.
    pub fn of(trace: &mut Trace, result: Id, width: u32) -> Self {
        let (zero, sign) = (trace.push(Node::IsZero(result)), trace.right(result, width - 1));
        Self { zero, sign, ..Self::unknown(trace) }
    }
}

impl Cpu<'_> {
    /// An address, or a count of bits.
    pub fn fixed(&self, id: Id) -> Result<u64, String> {
        self.trace
            .as_constant(id)
            .ok_or("has an address or a count that depends on data".to_owned())
    }

    pub fn load(&mut self, address: u64) -> Result<Id, String> {
        if !address.is_multiple_of(8) {
            return Err("reads across two words".to_owned());
        }
        match (self.memory.get(&address), self.program.constant(address)) {
            (Some(&word), _) => Ok(word),
            (_, Some(constant)) => Ok(self.trace.constant(constant)),
            _ if STACK.contains(&address) => Ok(self.trace.unknown()),
            _ => Err("reads memory that is not its own".to_owned()),
        }
    }

    pub fn store(&mut self, address: u64, word: Id) -> Result<(), String> {
        if !address.is_multiple_of(8) || !(STACK.contains(&address) || RESULT.contains(&address)) {
            return Err("writes what is not a word of its stack or its result".to_owned());
        }
        self.memory.insert(address, word);
        Ok(())
    }
}

pub fn unknown<T>() -> Result<T, String> {
    Err("is a branch, or an instruction that the prover does not know".to_owned())
}

pub fn ones(width: u32) -> u64 {
    u64::MAX >> (64 - width)
}
