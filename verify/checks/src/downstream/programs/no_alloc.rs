use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use ladderdh::{Backend, Engine, Error, P256, SecretKey, batch};

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);

struct Counter;

#[global_allocator]
static COUNTER: Counter = Counter;

unsafe impl GlobalAlloc for Counter {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

/// As `tokio::spawn` demands, a future is `Send` while it holds batches over closures.
fn across_an_await(secrets: &[SecretKey<P256>]) -> impl Future + Send {
    async move {
        let pairs = || secrets.iter().map(|secret| (secret, batch::Encoded(secret)));
        let publics = batch::public_keys(secrets.iter().map(|secret| secret));
        let (shared, sent) = (batch::diffie_hellman(pairs()), batch::encapsulate(pairs()));
        std::future::ready(()).await;
        (publics.count(), shared.count(), sent.count())
    }
}

fn main() -> Result<(), Error> {
    let before = ALLOCATIONS.load(Relaxed);
    for backend in Backend::available() {
        let plan = Engine::new(backend)?.plan::<P256>();
        assert_eq!(plan.batch_public_keys, plan.public_key);
        assert_eq!(plan.batch_diffie_hellman, plan.diffie_hellman);
    }

    let secret = SecretKey::<P256>::from_bytes(&[7; 32])?;
    let public = secret.public_key();
    let (shared, compressed) = (secret.diffie_hellman(&public)?, public.to_compressed());
    assert!(batch::public_keys([&secret; 2]).eq([public; 2]));

    let read = Cell::new(0);
    let wire = [&compressed[1..], &compressed].map(|key| (&secret, batch::Encoded(key)));
    let mut results = batch::diffie_hellman(wire.into_iter().inspect(|_| read.update(|n| n + 1)));
    assert!(matches!(results.next(), Some(Err(Error::Length { .. }))));
    assert_eq!((read.get(), results.size_hint()), (1, (1, Some(1))));
    assert_eq!(results.next().unwrap()?.as_bytes(), shared.as_bytes());
    let (sent, same) = batch::encapsulate(wire).nth(1).unwrap()?;
    assert_eq!((sent, same.as_bytes()), (public, shared.as_bytes()));

    drop(across_an_await(&[]));

    assert_eq!(ALLOCATIONS.load(Relaxed), before);
    Ok(())
}
