//! The most that some work holds on the heap at once.

#![allow(unsafe_code, reason = "an allocator cannot be written without it; this one only forwards")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

/// The system's allocator, which also lets a study measure the memory of strategies. A program that asks for that has:
///
/// ```
/// #[global_allocator]
/// static ALLOCATOR: ninefold::study::CountingAllocator = ninefold::study::CountingAllocator;
/// ```
///
/// It counts nothing during timed runs. It sees only the thread that runs the study.
#[derive(Clone, Copy, Debug, Default)]
pub struct CountingAllocator;

thread_local! {
    /// The bytes held now and at most, since the counting began.
    static HELD: Cell<Option<(isize, isize)>> = const { Cell::new(None) };
}

#[inline]
fn count(change: isize) {
    if let Some((now, most)) = HELD.get() {
        HELD.set(Some((now.saturating_add(change), most.max(now.saturating_add(change)))));
    }
}

// SAFETY: each method passes its arguments to `System` and returns its result. `count` neither allocates nor unwinds.
unsafe impl GlobalAlloc for CountingAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        unsafe { System.realloc(block, layout, size) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }
}

/// `work` must not panic.
pub(in crate::study) fn peak_of(work: impl FnOnce()) -> u64 {
    HELD.set(Some((0, 0)));
    work();
    HELD.take().map_or(0, |(_, most)| most as u64)
}

pub(in crate::study) fn is_counted() -> bool {
    peak_of(|| drop(black_box(Box::new(0_u8)))) > 0
}
