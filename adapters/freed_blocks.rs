//! An allocator that reads freed blocks, for the adapters' tests.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    /// While it is there, this thread appends each block that it frees.
    static FREED: Cell<Option<Vec<u8>>> = const { Cell::new(None) };
}

/// The result of `work`, and the contents of all that it freed.
pub fn freed_by<R>(work: impl FnOnce() -> R) -> (R, Vec<u8>) {
    FREED.set(Some(Vec::new()));
    let result = work();
    (result, FREED.take().expect("recording is not nested"))
}

/// Whether any 16 bytes of `secret` are in `freed`.
pub fn holds(freed: &[u8], secret: &[u8]) -> bool {
    secret.windows(16).any(|piece| freed.windows(16).any(|window| window == piece))
}

struct Reader;

#[global_allocator]
static READER: Reader = Reader;

// SAFETY: the system's allocator does the work. A block starts as zeros, so all of it can be read.
unsafe impl GlobalAlloc for Reader {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as the caller promises.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // The record is taken out meanwhile, so that its own growth is not recorded.
        if let Ok(Some(mut freed)) = FREED.try_with(Cell::take) {
            // SAFETY: the block is still allocated.
            freed.extend_from_slice(unsafe { std::slice::from_raw_parts(block, layout.size()) });
            FREED.set(Some(freed));
        }
        // SAFETY: as the caller promises.
        unsafe { System.dealloc(block, layout) };
    }
}

#[test]
fn a_value_moved_out_of_its_box_is_found() {
    let boxed = std::hint::black_box(Box::new([0xa5u8; 32]));
    let (moved, freed) = freed_by(move || *{ boxed });
    assert!(holds(&freed, &moved));
}
