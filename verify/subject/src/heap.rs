//! A heap whose addresses are the same in each watched run. Otherwise they would differ on the stack
//! as secrets do. It reuses no block and moves each one that grows, so all that was freed can be read.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const ARENA_BYTES: usize = 1 << 20;
const OFF: usize = usize::MAX;

#[repr(align(64))]
struct Arena([u8; ARENA_BYTES]);

static mut ARENA: Arena = Arena([0; ARENA_BYTES]);
static USED: AtomicUsize = AtomicUsize::new(OFF);

/// All that is allocated during `work` comes from the arena. It must be freed before the next call,
/// and no other thread may allocate meanwhile.
#[inline(always)]
pub fn with_fixed_addresses(work: impl FnOnce()) {
    // SAFETY: no block of the arena is in use.
    unsafe { (&raw mut ARENA).write_bytes(0, 1) };
    USED.store(0, Relaxed);
    work();
    USED.store(OFF, Relaxed);
}

/// What the arena holds, once all of its blocks are freed.
pub fn freed() -> Vec<u8> {
    // SAFETY: nothing writes to it meanwhile.
    unsafe { (&raw const ARENA.0).as_ref() }.expect("a static is not null").to_vec()
}

/// Zeroes each word of `bytes` that points into the arena.
pub fn hide_addresses(bytes: &mut [u8]) {
    for word in bytes.as_chunks_mut().0 {
        if usize::from_ne_bytes(*word).wrapping_sub((&raw const ARENA).addr()) < ARENA_BYTES {
            word.fill(0);
        }
    }
}

struct Heap;

#[global_allocator]
static HEAP: Heap = Heap;

// SAFETY: the arena hands out each aligned block once per run.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if USED.load(Relaxed) == OFF {
            // SAFETY: as the caller promises.
            return unsafe { System.alloc(layout) };
        }
        let start = USED.fetch_add(layout.size().next_multiple_of(64), Relaxed);
        assert!(start + layout.size() <= ARENA_BYTES && layout.align() <= 64);
        (&raw mut ARENA).cast::<u8>().wrapping_add(start)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if block.addr().wrapping_sub((&raw const ARENA).addr()) >= ARENA_BYTES {
            // SAFETY: the block is the system's.
            unsafe { System.dealloc(block, layout) };
        }
    }
}
