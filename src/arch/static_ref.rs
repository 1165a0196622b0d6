//! A reference that can be set at run time, without `std` or compare-and-swap.

use core::ptr;
use core::sync::atomic::{AtomicPtr, Ordering};

/// An atomic `Option<&'static T>`.
pub struct StaticRef<T: Sync + 'static>(AtomicPtr<T>);

impl<T: Sync> StaticRef<T> {
    pub const fn none() -> Self {
        Self(AtomicPtr::new(ptr::null_mut()))
    }

    pub fn set(&self, value: &'static T) {
        self.0.store(ptr::from_ref(value).cast_mut(), Ordering::Release);
    }

    pub fn get(&self) -> Option<&'static T> {
        // SAFETY: the pointer is null, or else the `&'static T` that `set` was given.
        unsafe { self.0.load(Ordering::Acquire).as_ref() }
    }
}
