//! Follows a function of the subject. Every address must be a constant, and every jump unconditional.

use std::collections::HashMap;

use super::cpu::{Convention, Cpu, Flags, Flow, RESULT, STACK, WORDS};
use super::listing::{Instruction, Program};
use super::trace::{Id, Node, Trace};
use super::{arm, x86};

const OPERANDS: u64 = 1 << 40;
/// Where the function returns to.
const CALLER: u64 = 4 << 40;
const MAX_INSTRUCTIONS: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Architecture {
    X86,
    Arm,
}

pub struct Call<'a> {
    pub architecture: Architecture,
    pub program: &'a Program,
    pub entry: u64,
    /// The limbs of each operand: a constant, or else any word.
    pub operands: Vec<Vec<Option<u64>>>,
    pub result_limbs: usize,
}

impl Call<'_> {
    /// Runs the function, with `mutant` in place of the instruction at its address.
    pub fn trace(&self, mutant: Option<&Instruction>) -> Result<Trace, String> {
        let (convention, step): (_, fn(&mut Cpu, &Instruction) -> _) = match self.architecture {
            Architecture::X86 => (x86::CONVENTION, x86::step),
            Architecture::Arm => (arm::CONVENTION, arm::step),
        };
        let mut cpu = self.enter(&convention)?;
        let (before, mut address) = (cpu.registers, self.entry);
        while address != CALLER {
            let mut onward = self.program.instructions.range(address..);
            let found = onward.next().filter(|(found, _)| **found == address);
            let (_, instruction) = found.ok_or(format!("no instruction is at {address:#x}"))?;
            let instruction = mutant.filter(|it| it.address == address).unwrap_or(instruction);
            cpu.next = onward.next().map_or(0, |(&next, _)| next);
            cpu.trace.path.push(address);
            if cpu.trace.path.len() > MAX_INSTRUCTIONS {
                return Err(format!("{instruction} is in an endless loop"));
            }
            address = match step(&mut cpu, instruction) {
                Ok(Flow::Next) => cpu.next,
                Ok(Flow::Jump(target)) => target,
                Err(why) => return Err(format!("{instruction} {why}")),
            };
        }

        let is_restored = cpu.trace.as_constant(cpu.registers[convention.stack]) == Some(STACK.end);
        if !is_restored || convention.preserved.iter().any(|&i| cpu.registers[i] != before[i]) {
            return Err("a register of the caller's is not restored".to_owned());
        }
        for limb in 0..self.result_limbs {
            let word = cpu.memory.get(&(RESULT.start + 8 * limb as u64));
            cpu.trace.results.push(*word.ok_or(format!("limb {limb} is not written"))?);
        }
        let (live, trace) = (cpu.trace.live(), cpu.trace);
        let is_unknown = |id: &Id| matches!(trace.nodes[*id], Node::Unknown(_));
        let reads_unknown =
            |&id: &Id| live[id] && trace.nodes[id].operands().iter().any(is_unknown);
        if let Some(id) = (0..live.len()).find(reads_unknown) {
            let instruction = &self.program.instructions[&trace.sources[id]];
            return Err(format!("{instruction} reads a value that is not defined"));
        }
        match trace.results.iter().position(is_unknown) {
            Some(limb) => Err(format!("limb {limb} is not defined")),
            None => Ok(trace),
        }
    }

    fn enter(&self, convention: &Convention) -> Result<Cpu<'_>, String> {
        let (mut trace, mut memory) = (Trace::default(), HashMap::new());
        for (operand, limbs) in self.operands.iter().enumerate() {
            for (limb, value) in limbs.iter().enumerate() {
                let node = value.map_or(Node::Input { operand, limb }, Node::Constant);
                let offset = WORDS * operand as u64 + limb as u64;
                memory.insert(OPERANDS + 8 * offset, trace.push(node));
            }
        }
        let mut registers = [(); 32].map(|()| trace.unknown());
        let vectors = [(); 32].map(|()| [trace.unknown(), trace.unknown()]);
        registers[convention.arguments[0]] = trace.constant(RESULT.start);
        registers[convention.arguments[1]] = trace.constant(OPERANDS);
        registers[convention.stack] = trace.constant(STACK.end);
        let (flags, caller) = (Flags::unknown(&mut trace), trace.constant(CALLER));
        let program = self.program;
        let mut cpu = Cpu { trace, registers, vectors, flags, next: 0, memory, program };
        match convention.link {
            Some(link) => cpu.registers[link] = caller,
            None => x86::push(&mut cpu, caller)?,
        }
        Ok(cpu)
    }
}
