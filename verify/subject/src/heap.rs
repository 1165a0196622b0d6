//! A heap whose addresses are the same in each watched run. Otherwise they would differ on the stack
//! as secrets do.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const ARENA_BYTES: usize = 1 << 16;
const OFF: usize = usize::MAX;

#[repr(align(64))]
struct Arena(#[expect(dead_code, reason = "only its address is used")] [u8; ARENA_BYTES]);

static mut ARENA: Arena = Arena([0; ARENA_BYTES]);
static USED: AtomicUsize = AtomicUsize::new(OFF);

/// `work` must free all that it allocates, and no other thread may allocate meanwhile.
#[inline(always)]
pub fn with_fixed_addresses(work: impl FnOnce()) {
    USED.store(0, Relaxed);
    work();
    USED.store(OFF, Relaxed);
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
