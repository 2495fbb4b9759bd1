//! Hints about memory, which change no result. A sweep spends most of its time waiting for it.

/// Starts fetching `items[index]`, which need not exist. It makes a sweep about a third quicker.
#[inline(always)]
pub(super) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(all(target_arch = "x86_64", not(miri)))]
    // SAFETY: every x86-64 processor has the instruction, and it never faults, at any address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    let _ = address;
}

/// An empty vector with room for `len` items, on large pages. They save about a tenth of a sweep.
pub(super) fn roomy<T>(len: usize) -> Vec<T> {
    let mut items = Vec::with_capacity(len);
    ask_for_large_pages(items.spare_capacity_mut());
    items
}

#[cfg(all(target_os = "linux", not(miri)))]
fn ask_for_large_pages<T>(memory: &mut [T]) {
    use std::ffi::{c_int, c_void};

    const LARGE_PAGE: usize = 2 << 20;
    const MADV_HUGEPAGE: c_int = 14;
    unsafe extern "C" {
        fn madvise(address: *mut c_void, length: usize, advice: c_int) -> c_int;
    }

    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(LARGE_PAGE);
    let length = size_of_val(memory).saturating_sub(skipped) / LARGE_PAGE * LARGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies inside `memory`, and this advice changes neither its contents
        // nor who may use it. A refusal only costs speed.
        unsafe { madvise(start.add(skipped).cast(), length, MADV_HUGEPAGE) };
    }
}

#[cfg(not(all(target_os = "linux", not(miri))))]
fn ask_for_large_pages<T>(_: &mut [T]) {}
