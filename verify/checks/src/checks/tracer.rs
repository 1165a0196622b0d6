//! Records where a process branches and which memory it touches, with ptrace.
//!
//! A step costs microseconds and a P-521 batch has millions, so only *sites* are stepped: the
//! instructions at which two runs could part. These are conditional and indirect branches, and
//! memory operands other than constants and fixed places in the frame. Each has a breakpoint until
//! it has been seen `visits` times, and all else runs at full speed.

use std::collections::HashMap;
use std::fs::{self, File};
use std::os::unix::fs::FileExt;

use iced_x86::{FlowControl, InstructionInfoFactory, OpAccess, Register, UsedMemory};
use nix::libc::user_regs_struct as Registers;
use nix::sys::ptrace;
use nix::sys::signal::Signal;
use nix::sys::wait::{WaitStatus, waitpid};
use nix::unistd::Pid;

use super::binary::Binary;
use super::disassembly::hazards;
use crate::Result;

const BREAKPOINT: u8 = 0xcc;

/// One visit to a site.
#[derive(Debug, PartialEq)]
pub struct Step {
    /// The site's address in the file.
    pub site: u64,
    next: u64,
    stack_pointer: u64,
    /// Of memory operands. For a call into libc, the arguments of `memcpy` and its kin.
    addresses: Vec<u64>,
}

struct Site {
    address: u64,
    hazard: Option<String>,
    operands: Vec<UsedMemory>,
}

/// The code of a program, with and without a breakpoint on every site.
pub struct Sites {
    start: u64,
    plain: Vec<u8>,
    armed: Vec<u8>,
    sites: HashMap<u64, Site>,
}

impl Sites {
    pub fn of(binary: &Binary) -> Self {
        let functions = || binary.functions.values();
        let start = functions().map(|function| function.address).min().unwrap_or(0);
        let end = functions().map(|function| function.address + function.size).max().unwrap_or(0);
        let plain = binary.bytes[binary.offset(start)..][..(end - start) as usize].to_vec();
        let (mut armed, mut sites) = (plain.clone(), HashMap::new());

        let mut hazards: HashMap<_, _> = functions().flat_map(hazards).collect();
        let mut factory = InstructionInfoFactory::new();
        for &instruction in functions().flat_map(|function| &function.code) {
            let is_fixed = |operand: &&UsedMemory| {
                operand.access() == OpAccess::NoMemAccess
                    || operand.index() == Register::None
                        && matches!(operand.base(), Register::None | Register::RSP)
            };
            let used = factory.info(&instruction).used_memory();
            let operands: Vec<_> =
                used.iter().filter(|operand| !is_fixed(operand)).copied().collect();
            let may_part = matches!(
                instruction.flow_control(),
                FlowControl::ConditionalBranch
                    | FlowControl::IndirectBranch
                    | FlowControl::IndirectCall
            );
            let (address, hazard) = (instruction.ip(), hazards.remove(&instruction.ip()));
            if may_part || !operands.is_empty() || hazard.is_some() {
                armed[(address - start) as usize] = BREAKPOINT;
                sites.insert(address, Site { address, hazard, operands });
            }
        }
        Self { start, plain, armed, sites }
    }
}

/// A process that stops at a breakpoint of its own before and after each run.
pub struct Tracer<'a> {
    sites: &'a Sites,
    process: Pid,
    memory: File,
    /// Where the program was loaded.
    base: u64,
}

impl<'a> Tracer<'a> {
    pub fn attach(sites: &'a Sites, id: u32) -> Result<Self> {
        let process = Pid::from_raw(id as i32);
        ptrace::attach(process)?;
        waitpid(process, None)?;
        ptrace::setoptions(process, ptrace::Options::PTRACE_O_EXITKILL)?;
        let memory = File::options().write(true).open(format!("/proc/{id}/mem"))?;
        let maps = fs::read_to_string(format!("/proc/{id}/maps"))?;
        let base = u64::from_str_radix(maps.split('-').next().unwrap_or_default(), 16)?;
        Ok(Self { sites, process, memory, base })
    }

    /// The steps of the next run, or `None` if the process has ended well.
    pub fn next_run(&self, visits: usize) -> Result<Option<Vec<Step>>> {
        ptrace::cont(self.process, None)?;
        if waitpid(self.process, None)? == WaitStatus::Exited(self.process, 0) {
            return Ok(None);
        }
        let Sites { start, plain, armed, sites } = self.sites;
        self.write(*start, armed)?;

        let (mut steps, mut seen) = (Vec::new(), HashMap::<u64, usize>::new());
        loop {
            ptrace::cont(self.process, None)?;
            let mut before = self.trapped()?;
            before.rip -= 1;
            let address = before.rip - self.base;
            let Some(site) = sites.get(&address) else { break };

            self.write(address, &plain[(address - start) as usize..][..1])?;
            ptrace::setregs(self.process, before)?;
            ptrace::step(self.process, None)?;
            steps.push(self.step(site, &before, self.trapped()?.rip)?);
            let seen = seen.entry(address).or_default();
            *seen += 1;
            if *seen < visits {
                self.write(address, &[BREAKPOINT])?;
            }
        }
        self.write(*start, plain)?;
        Ok(Some(steps))
    }

    fn step(&self, site: &Site, before: &Registers, next: u64) -> Result<Step> {
        let at = site.address;
        // Variable masks and vectors of indices are not compared, but refused outright.
        if let Some(what) = &site.hazard {
            return Err(format!("ran {what} at {at:x}").into());
        }
        let address = |operand: &UsedMemory| {
            operand.virtual_address(0, |register, _, _| value(before, register))
        };
        let addresses: Option<Vec<_>> = site.operands.iter().map(address).collect();
        let mut addresses =
            addresses.ok_or_else(|| format!("no address for the operand at {at:x}"))?;
        let offset = next.wrapping_sub(self.base + self.sites.start);
        if offset >= self.sites.plain.len() as u64 {
            addresses.extend([before.rdi, before.rsi, before.rdx]);
        }
        Ok(Step { site: at, next, stack_pointer: before.rsp, addresses })
    }

    fn write(&self, address: u64, bytes: &[u8]) -> Result {
        Ok(self.memory.write_all_at(bytes, self.base + address)?)
    }

    fn trapped(&self) -> Result<Registers> {
        match waitpid(self.process, None)? {
            WaitStatus::Stopped(_, Signal::SIGTRAP) => Ok(ptrace::getregs(self.process)?),
            other => Err(format!("the traced process gave {other:?}").into()),
        }
    }
}

fn value(r: &Registers, register: Register) -> Option<u64> {
    let general = [
        r.rax, r.rcx, r.rdx, r.rbx, r.rsp, r.rbp, r.rsi, r.rdi, r.r8, r.r9, r.r10, r.r11, r.r12,
        r.r13, r.r14, r.r15,
    ];
    // A segment's base is the same in every run.
    if register.is_segment_register() {
        return Some(0);
    }
    register.is_gpr64().then(|| general[register.number()])
}
