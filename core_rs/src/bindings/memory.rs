//! Putting Python's small objects in a `PageHeap`, through the interpreter's hooks for allocators.
//!
//! Other sizes, and blocks from before the hooks, go to the allocator that was there. Python calls the hooks
//! only with the GIL held, which is the heap's lock: the process must start no interpreter with a GIL of its own.

use std::ffi::{c_int, c_void};
use std::mem::MaybeUninit;
use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

use pyo3::prelude::*;

use crate::page_heap::PageHeap;

/// Enough for over 100,000 sockets. Past it, Python's allocator serves.
const ADDRESSES: usize = u32::MAX as usize;
/// `PYMEM_DOMAIN_MEM` and `PYMEM_DOMAIN_OBJ`.
const DOMAINS: [c_int; 2] = [1, 2];

static HEAP: AtomicPtr<PageHeap> = AtomicPtr::new(ptr::null_mut());

/// `PyMemAllocatorEx`. The context of ours is the allocator that it wraps.
#[repr(C)]
struct Allocator {
    context: *mut c_void,
    malloc: unsafe extern "C" fn(*mut c_void, usize) -> *mut u8,
    calloc: unsafe extern "C" fn(*mut c_void, usize, usize) -> *mut u8,
    realloc: unsafe extern "C" fn(*mut c_void, *mut u8, usize) -> *mut u8,
    free: unsafe extern "C" fn(*mut c_void, *mut u8),
}

// Public and unchanged since Python 3.5, but outside the stable ABI, so PyO3 leaves them out.
unsafe extern "C" {
    fn PyMem_GetAllocator(domain: c_int, allocator: *mut Allocator);
    fn PyMem_SetAllocator(domain: c_int, allocator: *const Allocator);
}

/// # Safety
/// Only for a hook, with its own context, and until it calls another.
unsafe fn both<'a>(context: *mut c_void) -> (&'a mut PageHeap, &'a Allocator) {
    unsafe { (&mut *HEAP.load(Relaxed), &*context.cast()) }
}

unsafe extern "C" fn malloc(context: *mut c_void, size: usize) -> *mut u8 {
    unsafe {
        let (heap, old) = both(context);
        match heap.allocate(size) {
            Some(block) => block.as_ptr(),
            None => (old.malloc)(old.context, size),
        }
    }
}

unsafe extern "C" fn calloc(context: *mut c_void, count: usize, each: usize) -> *mut u8 {
    unsafe {
        let ((heap, old), size) = (both(context), count.saturating_mul(each));
        let Some(block) = heap.allocate(size) else {
            return (old.calloc)(old.context, count, each);
        };
        block.write_bytes(0, size);
        block.as_ptr()
    }
}

unsafe extern "C" fn realloc(context: *mut c_void, block: *mut u8, size: usize) -> *mut u8 {
    unsafe {
        let (heap, old) = both(context);
        match heap.size_of(block) {
            None if block.is_null() => malloc(context, size),
            None => (old.realloc)(old.context, block, size),
            Some(room) if size <= room && size > room * 3 / 4 => block,
            Some(room) => {
                let moved = malloc(context, size);
                if !moved.is_null() {
                    moved.copy_from_nonoverlapping(block, size.min(room));
                    free(context, block);
                }
                moved
            }
        }
    }
}

unsafe extern "C" fn free(context: *mut c_void, block: *mut u8) {
    unsafe {
        let (heap, old) = both(context);
        if !heap.free(block) {
            (old.free)(old.context, block);
        }
    }
}

/// From now on, for the life of the process. Nothing changes if the system refuses the addresses.
#[pyfunction]
fn use_page_heap() {
    if !HEAP.load(Relaxed).is_null() {
        return;
    }
    let Some(heap) = PageHeap::reserve(ADDRESSES) else {
        return;
    };
    HEAP.store(Box::into_raw(Box::new(heap)), Relaxed);
    for domain in DOMAINS {
        let old = Box::leak(Box::new(MaybeUninit::<Allocator>::uninit())).as_mut_ptr();
        // SAFETY: the GIL is held, and the hooks hand `old` every block that is not theirs.
        unsafe {
            PyMem_GetAllocator(domain, old);
            PyMem_SetAllocator(
                domain,
                &Allocator {
                    context: old.cast(),
                    malloc,
                    calloc,
                    realloc,
                    free,
                },
            );
        }
    }
}

/// Gives the empty pages back to the system.
#[pyfunction]
fn trim_page_heap() {
    // SAFETY: the GIL is held.
    if let Some(heap) = unsafe { HEAP.load(Relaxed).as_mut() } {
        heap.trim();
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(use_page_heap, module)?)?;
    module.add_function(wrap_pyfunction!(trim_page_heap, module)?)
}
