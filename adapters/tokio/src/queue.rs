//! Gathers the requests of many tasks, with no task or timer of its own.
//!
//! A task queues its request and yields once, so that the other ready tasks can queue theirs. When
//! it resumes, its request is either still there, and it runs one batch that includes it, or another
//! task has taken it. That task does not yield before it has replied. So nobody waits for a task
//! that is cancelled or never polled again.
//!
//! Where the runtime has an idle worker, a yield wakes it, which costs a third of an exchange. So
//! while yields gather too few requests, ever more requests bypass an empty queue. One that does
//! queue draws in all that follow it, so a rise in load is soon found.

use std::collections::BTreeMap;
use std::iter;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tokio::sync::oneshot;

/// Twice the widest vector. More would gain little, and keep the work from the other workers.
const LONGEST_BATCH: usize = 16;
/// Fewer requests than this finish sooner on their own workers.
const FEWEST_WORTH_A_YIELD: usize = 3;
/// The run of bypasses grows to one less than this, and starts again. A run of a fixed length could
/// keep step with bursts of requests, and end at the last of each.
const BYPASS_CYCLE: usize = 32;

pub struct Queue<Request, Reply>(Mutex<Waiting<Request, Reply>>);

type Entry<Request, Reply> = (Request, oneshot::Sender<Reply>);

struct Waiting<Request, Reply> {
    next_ticket: u64,
    by_ticket: BTreeMap<u64, Entry<Request, Reply>>,
    /// How many more requests bypass an empty queue.
    bypasses: usize,
    /// What that becomes after the next batch, if it is too short.
    next_bypasses: usize,
}

/// A task's place in the queue. If the task is cancelled, its request leaves with it.
struct Place<'a, Request, Reply> {
    queue: &'a Queue<Request, Reply>,
    ticket: u64,
}

impl<Request, Reply> Queue<Request, Reply> {
    pub fn new() -> Self {
        Self(Mutex::new(Waiting {
            next_ticket: 0,
            by_ticket: BTreeMap::new(),
            bypasses: 0,
            next_bypasses: 0,
        }))
    }

    /// The reply to `request`, from the `compute` of this task or of another, which gives one for
    /// each request, in order.
    ///
    /// `None` leaves the work to the caller: no other request was waiting, or the task that took this
    /// one panicked.
    pub async fn submit(
        &self,
        request: Request,
        compute: impl FnOnce(&[Request]) -> Vec<Reply>,
    ) -> Option<Reply> {
        let (sender, receiver) = oneshot::channel();
        let place = self.join((request, sender))?;
        tokio::task::yield_now().await;

        let (requests, senders): (Vec<_>, Vec<_>) = place.take_batch().into_iter().unzip();
        match requests.len() {
            0 => {}
            1 => return None,
            // A reply to a cancelled task comes back, and is dropped.
            _ => {
                iter::zip(senders, compute(&requests)).for_each(|(to, reply)| drop(to.send(reply)))
            }
        }
        receiver.await.ok()
    }

    fn join(&self, entry: Entry<Request, Reply>) -> Option<Place<'_, Request, Reply>> {
        let mut waiting = self.lock();
        if waiting.by_ticket.is_empty() && waiting.bypasses > 0 {
            waiting.bypasses -= 1;
            return None;
        }
        let ticket = waiting.next_ticket;
        waiting.next_ticket += 1;
        waiting.by_ticket.insert(ticket, entry);
        Some(Place { queue: self, ticket })
    }

    /// No batch and no waker runs under the lock, so it always guards a whole state.
    fn lock(&self) -> MutexGuard<'_, Waiting<Request, Reply>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<Request, Reply> Place<'_, Request, Reply> {
    /// This task's request and the oldest others, or nothing if another task has taken it.
    fn take_batch(&self) -> Vec<Entry<Request, Reply>> {
        let Waiting { by_ticket, bypasses, next_bypasses, .. } = &mut *self.queue.lock();
        let Some(own) = by_ticket.remove(&self.ticket) else { return Vec::new() };
        let oldest = iter::from_fn(|| by_ticket.pop_first()).map(|(_, entry)| entry);
        let batch = Vec::from_iter(iter::once(own).chain(oldest).take(LONGEST_BATCH));
        (*bypasses, *next_bypasses) = if batch.len() < FEWEST_WORTH_A_YIELD {
            (*next_bypasses, (*next_bypasses + 1) % BYPASS_CYCLE)
        } else {
            (0, 0)
        };
        batch
    }
}

impl<Request, Reply> Drop for Place<'_, Request, Reply> {
    fn drop(&mut self) {
        // Named, so that it outlives the lock.
        let _entry = self.queue.lock().by_ticket.remove(&self.ticket);
    }
}

#[cfg(test)]
mod tests;
