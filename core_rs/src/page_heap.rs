//! A heap for small blocks that can give each empty page back to the system.
//!
//! A page holds blocks of one size, and what is known of it is kept outside it. So a block that outlives
//! its neighbours keeps one page in memory, and no more.

use std::ptr::{NonNull, null_mut};

/// The largest block, in bytes.
pub const LARGEST: usize = 512;
/// Every block's size and address is a multiple of this.
const STEP: usize = 16;
/// How many freed blocks of each size are kept at hand.
const MOST_RECENT: usize = 1024;

struct Page {
    /// The first free block. Each holds the address of the next.
    free: *mut u8,
    used: u16,
    class: u16,
    /// Where it is in its class's `open`, unless it is full or empty.
    place: u32,
}

pub struct PageHeap {
    start: *mut u8,
    length: usize,
    page_bits: u32,
    pages: Vec<Page>,
    /// For each size of block, the pages that have room.
    open: [Vec<u32>; LARGEST / STEP],
    empty: Vec<u32>,
    /// For each size, the blocks freed last. They go out first, since the processor's cache still has them.
    recent: [Vec<NonNull<u8>>; LARGEST / STEP],
}

fn block_size(class: usize) -> usize {
    (class + 1) * STEP
}

impl PageHeap {
    /// Reserves addresses, and no memory, for the life of the process.
    pub fn reserve(length: usize) -> Option<Self> {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANON;
        // SAFETY: a new mapping, which nothing else refers to.
        let start = unsafe { libc::mmap(null_mut(), length, libc::PROT_NONE, flags, -1, 0) };
        if start == libc::MAP_FAILED {
            return None;
        }
        // SAFETY: advice on that mapping. Without it, the kernel may fill the gaps to make huge pages.
        #[cfg(target_os = "linux")]
        unsafe {
            libc::madvise(start, length, libc::MADV_NOHUGEPAGE)
        };
        Some(Self {
            start: start.cast(),
            length,
            // SAFETY: it only reads a constant.
            page_bits: unsafe { libc::sysconf(libc::_SC_PAGESIZE) }.ilog2(),
            pages: Vec::new(),
            open: Default::default(),
            empty: Vec::new(),
            recent: Default::default(),
        })
    }

    /// None for no bytes, for more than `LARGEST`, and when the heap is full.
    #[inline]
    pub fn allocate(&mut self, size: usize) -> Option<NonNull<u8>> {
        let class = size.wrapping_sub(1) / STEP;
        if let Some(block) = self.recent.get_mut(class)?.pop() {
            return Some(block);
        }
        let number = match self.open[class].last() {
            Some(&number) => number,
            None => self.open_page(class)?,
        };
        let page = &mut self.pages[number as usize];
        let block = page.free;
        // SAFETY: an open page has a free block.
        page.free = unsafe { block.cast::<*mut u8>().read() };
        page.used += 1;
        if page.free.is_null() {
            self.open[class].pop();
        }
        NonNull::new(block)
    }

    /// How many bytes the block has, or None if it is not from this heap.
    #[inline]
    pub fn size_of(&self, block: *mut u8) -> Option<usize> {
        let page = self.pages.get(self.page_of(block))?;
        Some(block_size(page.class.into()))
    }

    /// False, with nothing done, if the block is not from this heap.
    ///
    /// # Safety
    /// If it is, `allocate` gave it, and it has not been freed since.
    #[inline]
    pub unsafe fn free(&mut self, block: *mut u8) -> bool {
        let Some(page) = self.pages.get(self.page_of(block)) else {
            return false;
        };
        let recent = &mut self.recent[usize::from(page.class)];
        // SAFETY: the block is ours again, so it is not null.
        unsafe {
            if recent.len() < MOST_RECENT {
                recent.push(NonNull::new_unchecked(block));
            } else {
                self.return_to_page(block);
            }
        }
        true
    }

    /// # Safety
    /// The block is from this heap, and is neither in use nor in `recent`.
    unsafe fn return_to_page(&mut self, block: *mut u8) {
        let number = self.page_of(block);
        let page = &mut self.pages[number];
        let next = std::mem::replace(&mut page.free, block);
        // SAFETY: the block is ours again.
        unsafe { block.cast::<*mut u8>().write(next) };
        page.used -= 1;
        if next.is_null() {
            self.list_as_open(number as u32);
        } else if page.used == 0 {
            self.retire(number as u32);
        }
    }

    /// Gives the empty pages back to the system.
    pub fn trim(&mut self) {
        for block in std::mem::take(&mut self.recent).into_iter().flatten() {
            // SAFETY: it was freed, and has just left `recent`.
            unsafe { self.return_to_page(block.as_ptr()) };
        }
        self.empty.sort_unstable_by(|a, b| b.cmp(a));
        for run in self.empty.chunk_by(|&high, &low| high == low + 1) {
            let lowest = self.address_of(run[run.len() - 1] as usize);
            // SAFETY: no block in these pages is in use, and `open_page` expects nothing of their bytes.
            unsafe {
                libc::madvise(
                    lowest.cast(),
                    run.len() << self.page_bits,
                    libc::MADV_DONTNEED,
                )
            };
        }
    }

    fn page_of(&self, block: *mut u8) -> usize {
        block.addr().wrapping_sub(self.start.addr()) >> self.page_bits
    }

    fn address_of(&self, number: usize) -> *mut u8 {
        self.start.wrapping_add(number << self.page_bits)
    }

    #[cold]
    fn open_page(&mut self, class: usize) -> Option<u32> {
        if self.empty.is_empty() {
            self.grow()?;
        }
        let number = self.empty.pop()?;
        let (start, size) = (self.address_of(number as usize), block_size(class));
        let mut free = null_mut();
        for index in (0..(1 << self.page_bits) / size).rev() {
            let block = start.wrapping_add(index * size);
            // SAFETY: the block lies within an empty page.
            unsafe { block.cast::<*mut u8>().write(free) };
            free = block;
        }
        let page = &mut self.pages[number as usize];
        (page.free, page.class) = (free, class as u16);
        self.list_as_open(number);
        Some(number)
    }

    fn grow(&mut self) -> Option<()> {
        const PAGES: usize = 64;
        let (first, end) = (self.pages.len(), self.pages.len() + PAGES);
        let (start, access) = (
            self.address_of(first).cast(),
            libc::PROT_READ | libc::PROT_WRITE,
        );
        // SAFETY: the pages lie within the mapping.
        if end > self.length >> self.page_bits
            || unsafe { libc::mprotect(start, PAGES << self.page_bits, access) } != 0
        {
            return None;
        }
        self.pages.resize_with(end, || Page {
            free: null_mut(),
            used: 0,
            class: 0,
            place: 0,
        });
        self.empty.extend((first as u32..end as u32).rev());
        Some(())
    }

    #[inline(never)]
    fn list_as_open(&mut self, number: u32) {
        let page = &mut self.pages[number as usize];
        let open = &mut self.open[usize::from(page.class)];
        page.place = open.len() as u32;
        open.push(number);
    }

    #[inline(never)]
    fn retire(&mut self, number: u32) {
        let Page { class, place, .. } = self.pages[number as usize];
        let open = &mut self.open[usize::from(class)];
        if open.len() == 1 {
            return; // Or one block, taken and freed over and over, would have a page laid out each time.
        }
        open.swap_remove(place as usize);
        if let Some(&moved) = open.get(place as usize) {
            self.pages[moved as usize].place = place;
        }
        self.empty.push(number);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bytes<'a>(block: NonNull<u8>, size: usize) -> &'a mut [u8] {
        unsafe { std::slice::from_raw_parts_mut(block.as_ptr(), size) }
    }

    #[test]
    fn blocks_keep_their_bytes_through_crowds_and_trims() {
        let (mut heap, mut chance) = (
            PageHeap::reserve(1 << 28).unwrap(),
            fastrand::Rng::with_seed(1),
        );
        let mut live = Vec::new();
        for step in 0..400_000 {
            let growing = step / 50_000 % 2 == 0;
            if live.is_empty() || growing == (chance.u8(..5) > 0) {
                let (size, mark) = (chance.usize(1..=LARGEST), chance.u8(1..));
                let block = heap.allocate(size).unwrap();
                assert_eq!(block.addr().get() % STEP, 0);
                assert_eq!(
                    heap.size_of(block.as_ptr()),
                    Some(size.next_multiple_of(STEP))
                );
                bytes(block, size).fill(mark);
                live.push((block, size, mark));
            } else {
                let (block, size, mark) = live.swap_remove(chance.usize(..live.len()));
                assert!(bytes(block, size).iter().all(|&byte| byte == mark));
                assert!(unsafe { heap.free(block.as_ptr()) });
            }
            if step % 1000 == 0 {
                heap.trim();
            }
        }
    }

    #[test]
    fn a_full_heap_refuses_until_pages_are_freed_and_then_serves_any_size() {
        let length = 1 << 22;
        let mut heap = PageHeap::reserve(length).unwrap();
        let blocks: Vec<_> = std::iter::from_fn(|| heap.allocate(64)).collect();
        assert_eq!((blocks.len(), heap.allocate(LARGEST)), (length / 64, None));
        assert!(
            blocks
                .iter()
                .all(|block| unsafe { heap.free(block.as_ptr()) })
        );
        heap.trim();
        let all_but_a_page = length - (1 << heap.page_bits);
        assert_eq!(
            std::iter::from_fn(|| heap.allocate(LARGEST)).count(),
            all_but_a_page / LARGEST
        );
    }

    #[test]
    fn other_sizes_and_other_blocks_are_declined() {
        let mut heap = PageHeap::reserve(1 << 22).unwrap();
        assert!(heap.allocate(1).is_some());
        assert_eq!(
            [0, LARGEST + 1, usize::MAX].map(|size| heap.allocate(size)),
            [None; 3]
        );
        for block in [null_mut(), &raw mut *Box::leak(Box::new(0u8))] {
            assert_eq!(
                (heap.size_of(block), unsafe { heap.free(block) }),
                (None, false)
            );
        }
    }
}
