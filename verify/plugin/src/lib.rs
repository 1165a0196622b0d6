//! Records what a program of one thread runs between two calls of a marking function. It has
//! version 1 of qemu's plugin interface, which qemu 7 and 8 take.
//!
//! | Variable | |
//! |---|---|
//! | `PLUGIN_MARK` | The address of that function |
//! | `PLUGIN_FILE` | Gets a line for each marked run |
//! | `PLUGIN_LISTS` | If set, the line has each instruction's address. Else it has their count, and a hash of those and of every address that was read or written. |

use std::cell::RefCell;
use std::ffi::{c_int, c_uint, c_void};
use std::fs::File;
use std::io::Write;

type Handle = *mut c_void;

const NO_REGISTERS: c_int = 0;
const READS_AND_WRITES: c_int = 3;

unsafe extern "C" {
    fn qemu_plugin_register_vcpu_tb_trans_cb(id: u64, callback: extern "C" fn(u64, Handle));
    fn qemu_plugin_tb_n_insns(block: Handle) -> usize;
    fn qemu_plugin_tb_get_insn(block: Handle, index: usize) -> Handle;
    fn qemu_plugin_insn_vaddr(instruction: Handle) -> u64;
    fn qemu_plugin_register_vcpu_insn_exec_cb(
        instruction: Handle,
        callback: extern "C" fn(c_uint, u64),
        flags: c_int,
        data: u64,
    );
    fn qemu_plugin_register_vcpu_mem_cb(
        instruction: Handle,
        callback: extern "C" fn(c_uint, u32, u64, u64),
        flags: c_int,
        accesses: c_int,
        data: u64,
    );
}

struct Run {
    count: u64,
    hash: u64,
    list: Option<Vec<u64>>,
}

impl Run {
    fn mix(&mut self, address: u64) {
        self.hash = (self.hash.rotate_left(23) ^ address).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
}

thread_local! {
    static RUN: RefCell<Option<Run>> = const { RefCell::new(None) };
}

#[unsafe(export_name = "qemu_plugin_version")]
static VERSION: c_int = 1;

#[unsafe(no_mangle)]
extern "C" fn qemu_plugin_install(id: u64, _: Handle, _: c_int, _: Handle) -> c_int {
    // SAFETY: qemu has given us `id`.
    unsafe { qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation) };
    0
}

fn variable(name: &str) -> String {
    std::env::var(name).expect("xtask sets it")
}

extern "C" fn on_translation(_: u64, block: Handle) {
    let mark: u64 = variable("PLUGIN_MARK").parse().expect("an address");
    // SAFETY: `block` and its instructions are valid during this call.
    unsafe {
        for index in 0..qemu_plugin_tb_n_insns(block) {
            let instruction = qemu_plugin_tb_get_insn(block, index);
            let address = qemu_plugin_insn_vaddr(instruction);
            let callback = if address == mark { on_mark } else { on_instruction };
            qemu_plugin_register_vcpu_insn_exec_cb(instruction, callback, NO_REGISTERS, address);
            qemu_plugin_register_vcpu_mem_cb(
                instruction,
                on_access,
                NO_REGISTERS,
                READS_AND_WRITES,
                0,
            );
        }
    }
}

extern "C" fn on_mark(_: c_uint, _: u64) {
    let Some(run) = RUN.take() else {
        let list = std::env::var_os("PLUGIN_LISTS").map(|_| Vec::new());
        return RUN.set(Some(Run { count: 0, hash: 0, list }));
    };
    let numbers: Vec<_> =
        run.list.unwrap_or(vec![run.count, run.hash]).iter().map(u64::to_string).collect();
    let file = File::options().append(true).create(true).open(variable("PLUGIN_FILE"));
    file.and_then(|mut file| file.write_all((numbers.join(" ") + "\n").as_bytes()))
        .expect("it is written");
}

extern "C" fn on_instruction(_: c_uint, address: u64) {
    RUN.with_borrow_mut(|run| {
        if let Some(run) = run {
            run.count += 1;
            run.mix(address);
            run.list.iter_mut().for_each(|list| list.push(address));
        }
    });
}

extern "C" fn on_access(_: c_uint, _: u32, address: u64, _: u64) {
    RUN.with_borrow_mut(|run| run.iter_mut().for_each(|run| run.mix(address)));
}
