//! Reads what a call has given back, for the adapters' tests: blocks of the heap, and the stack.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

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

/// The result of `work`, and the stack as it left it, from the deepest byte that it wrote.
#[allow(dead_code, reason = "not every adapter has calls of its own to wipe behind")]
pub fn stack_after<R: Send>(work: impl FnOnce() -> R + Send) -> (R, Vec<u8>) {
    const WATCHED_BYTES: usize = 1 << 20;
    const PAINT: u8 = 0xff;
    /// Keeps `work` clear of the frames that paint and copy.
    const SPACER_BYTES: usize = 4096;

    #[inline(never)]
    fn paint() -> usize {
        black_box(&mut [PAINT; WATCHED_BYTES]).as_mut_ptr().expose_provenance()
    }

    #[inline(never)]
    fn below_spacer<R>(work: impl FnOnce() -> R) -> R {
        let spacer = &mut [0u8; SPACER_BYTES];
        black_box(&mut *spacer);
        let result = black_box(apart::<_, _> as fn(_) -> _)(work);
        black_box(spacer);
        result
    }

    fn apart<R, F: FnOnce() -> R>(work: F) -> R {
        work()
    }

    let watch = || {
        let mut copy = vec![0; WATCHED_BYTES - SPACER_BYTES];
        let bottom = std::ptr::with_exposed_provenance::<u8>(paint());
        let result = below_spacer(work);
        // SAFETY: the thread's stack is still mapped there. This reads what no Rust value owns.
        unsafe { black_box(bottom).copy_to_nonoverlapping(copy.as_mut_ptr(), copy.len()) };
        let untouched = copy.iter().take_while(|&&byte| byte == PAINT).count();
        (result, copy.split_off(untouched))
    };
    let thread = std::thread::Builder::new().stack_size(4 * WATCHED_BYTES);
    std::thread::scope(|scope| thread.spawn_scoped(scope, watch).unwrap().join().unwrap())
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
    let boxed = black_box(Box::new([0xa5u8; 32]));
    let (moved, freed) = freed_by(move || *{ boxed });
    assert!(holds(&freed, &moved));
}

#[test]
fn a_copy_on_the_stack_is_found() {
    let ((), stack) = stack_after(|| _ = black_box(&mut [0xa5u8; 32]));
    assert!(holds(&stack, &[0xa5; 32]));
}
