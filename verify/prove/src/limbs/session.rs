//! The values of one proof. A word has to be `Copy`, so it holds only their numbers.

use std::cell::RefCell;
use std::collections::HashMap;
use std::panic::Location;

use super::integer::Integer;
use super::rules::{Content, Instruction, Rules, Type};

/// One lane of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lane(u16);

pub const LANES: usize = 4;

/// The lanes of a word. As an array, they make the fields take a third longer to compile.
#[derive(Clone, Copy)]
pub struct Lanes(u64);

impl Lanes {
    pub fn new(mut lane: impl FnMut(usize) -> Lane) -> Self {
        Self((0..LANES).map(|index| u64::from(lane(index).0) << (16 * index)).sum())
    }

    pub fn get(self, index: usize) -> Lane {
        self.all()[index]
    }

    pub fn all(self) -> [Lane; LANES] {
        std::array::from_fn(|index| Lane((self.0 >> (16 * index)) as u16))
    }
}

#[derive(Default)]
pub struct Session {
    pub rules: Rules,
    /// A refusal passes on to all that is computed from it, and so shows which limbs it reaches.
    contents: Vec<Result<Content, String>>,
    /// Lanes that hold the same cost no more than one.
    results: HashMap<(Instruction, i64, Vec<Lane>), Lane>,
    /// What the library has taken out of words as plain integers: the lane's index, and its value.
    pub exits: Vec<(usize, Lane)>,
    /// What it is handed in their place, in turn. After these it gets zeros.
    pub stand_ins: Vec<u64>,
}

thread_local!(static SESSION: RefCell<Session> = RefCell::default());

/// Forgets all values.
pub fn begin() {
    SESSION.take();
}

pub fn with<T>(work: impl FnOnce(&mut Session) -> T) -> T {
    SESSION.with_borrow_mut(work)
}

impl Session {
    fn push(&mut self, content: Result<Content, String>) -> Lane {
        self.contents.push(content);
        Lane(u16::try_from(self.contents.len() - 1).expect("a proof has too many values"))
    }

    pub fn lane_of(&mut self, value: Integer) -> Lane {
        self.push(Ok(Content::Bits(value)))
    }

    pub fn content(&self, lane: Lane) -> Result<Content, String> {
        self.contents[usize::from(lane.0)].clone()
    }

    /// The number that a lane of 64 bits is.
    pub fn read(&mut self, lane: Lane, kind: Type) -> Result<Integer, String> {
        self.rules.read(&self.content(lane)?, 64, kind)
    }

    pub fn apply(
        &mut self,
        instruction: Instruction,
        width: i64,
        operands: Vec<Lane>,
        place: &Location,
    ) -> Lane {
        let key = (instruction, width, operands);
        if let Some(&result) = self.results.get(&key) {
            return result;
        }
        let operands: Result<Vec<_>, _> = key.2.iter().map(|&lane| self.content(lane)).collect();
        let content = operands.and_then(|operands| {
            let content = self.rules.apply(instruction, width, &operands);
            content.map_err(|why| format!("{why}, in {instruction:?} at {place}"))
        });
        let result = self.push(content);
        self.results.insert(key, result);
        result
    }

    /// Fails if a rule has refused anything, even what reached no result, or if a value has left
    /// its word unseen.
    pub fn finish(&self) -> Result<(), String> {
        if !self.exits.is_empty() {
            return Err("a lane is read as a plain integer, as a debug build's checks do".into());
        }
        self.contents.iter().find_map(|content| content.as_ref().err()).cloned().map_or(Ok(()), Err)
    }
}
