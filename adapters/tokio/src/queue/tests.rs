//! The queue, polled by hand, in orders that a runtime brings about only by chance.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::task::{Context, Poll, Wake, Waker};

use super::{BYPASS_CYCLE, LONGEST_BATCH, Queue};

type Task<'a> = Pin<Box<dyn Future<Output = Option<usize>> + 'a>>;

fn poll(task: &mut Task) -> Poll<Option<usize>> {
    task.as_mut().poll(&mut Context::from_waker(Waker::noop()))
}

/// A task that has queued `request`. The reply is its complement, and `on_batch` sees its batch.
fn queued<'a>(
    queue: &'a Queue<usize, usize>,
    request: usize,
    on_batch: impl FnOnce(&[usize]) + 'a,
) -> Task<'a> {
    queue.lock().bypasses = 0;
    let mut task: Task = Box::pin(queue.submit(request, |requests| {
        on_batch(requests);
        requests.iter().map(|request| !request).collect()
    }));
    assert!(poll(&mut task).is_pending());
    task
}

fn waiting(queue: &Queue<usize, usize>) -> Vec<usize> {
    queue.lock().by_ticket.values().map(|(request, _)| *request).collect()
}

#[test]
fn a_task_runs_one_batch_with_its_own_request_and_the_oldest() {
    let (queue, batches) = (Queue::new(), RefCell::new(Vec::new()));
    let record = |batch: &[usize]| batches.borrow_mut().push(batch.to_vec());
    let mut tasks: Vec<_> = (0..100).map(|request| queued(&queue, request, record)).collect();

    assert_eq!(poll(&mut tasks[99]), Poll::Ready(Some(!99)));
    assert_eq!(poll(&mut tasks[0]), Poll::Ready(Some(!0)));
    assert_eq!(*batches.borrow(), [Vec::from_iter([99].into_iter().chain(0..LONGEST_BATCH - 1))]);
    assert_eq!(waiting(&queue), Vec::from_iter(LONGEST_BATCH - 1..99));
}

/// Each of four tasks queues, and then resumes or is cancelled, in every order.
#[test]
fn in_every_order_a_task_finishes_when_it_resumes_and_leaves_nothing() {
    const TASKS: usize = 4;
    for order in 0..TASKS.pow(2 * TASKS as u32) {
        let steps = (0..2 * TASKS as u32).map(|step| order / TASKS.pow(step) % TASKS);
        if (0..TASKS).any(|id| steps.clone().filter(|&step| step == id).count() != 2) {
            continue;
        }
        for cancelled in 0..1 << TASKS {
            let queue = Queue::new();
            let mut tasks = [const { None }; TASKS];
            for id in steps.clone() {
                let is_alone = waiting(&queue) == [id];
                match tasks[id].take() {
                    None => tasks[id] = Some(queued(&queue, id, |_| {})),
                    Some(task) if cancelled >> id & 1 == 1 => drop(task),
                    Some(mut task) => {
                        assert_eq!(poll(&mut task), Poll::Ready((!is_alone).then_some(!id)));
                    }
                }
                assert!(waiting(&queue).iter().all(|&id| tasks[id].is_some()));
            }
        }
    }
}

/// Submits `len` requests at once, and runs them to their end. Gives how many of them yielded.
fn burst(queue: &Queue<usize, usize>, len: usize) -> usize {
    let submit = |request| Box::pin(queue.submit(request, <[usize]>::to_vec)) as Task;
    let mut tasks = Vec::from_iter((0..len).map(submit));
    tasks.retain_mut(|task| poll(task).is_pending());
    assert!(tasks.iter_mut().all(|task| poll(task).is_ready()));
    tasks.len()
}

#[test]
fn lone_requests_seldom_yield() {
    let queue = Queue::new();
    let yields: usize = (0..1000).map(|_| burst(&queue, 1)).sum();
    assert!((1000 / BYPASS_CYCLE..100).contains(&yields), "{yields}");
}

#[test]
fn bursts_of_any_length_end_the_bypasses_for_good() {
    for len in 4..=2 * BYPASS_CYCLE {
        for lone_requests in (0..600).step_by(7) {
            let queue = Queue::new();
            (0..lone_requests).for_each(|_| _ = burst(&queue, 1));
            assert!((0..2 * BYPASS_CYCLE).any(|_| burst(&queue, len) == len), "{len}");
            assert_eq!([(); 3].map(|()| burst(&queue, len)), [len; 3]);
        }
    }
}

struct Flag(AtomicBool);

impl Wake for Flag {
    fn wake(self: Arc<Self>) {
        self.0.store(true, SeqCst);
    }
}

/// As on several workers: while one task computes, others resume, are cancelled and arrive.
#[test]
fn a_task_that_resumes_during_its_batch_is_woken_even_by_a_panic() {
    for panics in [false, true] {
        let (queue, woken) = (Queue::new(), Arc::new(Flag(AtomicBool::new(false))));
        let [mut resumes, cancelled] = [1, 2].map(|request| queued(&queue, request, |_| {}));
        let mut arrives = None;
        let mut runner = queued(&queue, 0, |batch| {
            assert_eq!(batch, [0, 1, 2]);
            let waker = Waker::from(woken.clone());
            assert!(resumes.as_mut().poll(&mut Context::from_waker(&waker)).is_pending());
            drop(cancelled);
            arrives = Some(queued(&queue, 3, |_| {}));
            assert!(!woken.0.load(SeqCst) && !panics);
        });
        let outcome = catch_unwind(AssertUnwindSafe(|| poll(&mut runner)));
        assert_eq!(outcome.ok(), (!panics).then_some(Poll::Ready(Some(!0))));
        drop(runner);

        assert!(woken.0.load(SeqCst));
        assert_eq!(poll(&mut resumes), Poll::Ready((!panics).then_some(!1)));
        assert_eq!(poll(&mut queued(&queue, 4, |_| {})), Poll::Ready(Some(!4)));
        assert_eq!(poll(&mut arrives.unwrap()), Poll::Ready(Some(!3)));
    }
}
