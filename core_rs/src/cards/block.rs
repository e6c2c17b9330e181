//! Ranking a block of hands side by side, in vector registers.

use super::Strength;
use super::strength::{FEW, Ranks, halves, join};

/// Hands in a block: many vectors' worth, and still well inside the first-level cache.
pub(super) const LANES: usize = 256;

/// All that ranking needs to know of some cards.
#[derive(Clone, Copy, Default)]
pub(super) struct Holding {
    /// Four suit masks.
    pub naturals: u64,
    pub wilds: u16,
}

impl Holding {
    #[inline(always)]
    pub fn with(self, other: Self) -> Self {
        Self {
            naturals: self.naturals | other.naturals,
            wilds: self.wilds + other.wilds,
        }
    }
}

#[inline(always)]
pub(super) fn suits(naturals: u64) -> [u16; 4] {
    [0, 16, 32, 48].map(|shift| (naturals >> shift) as u16)
}

#[derive(Clone)]
pub(super) struct Block {
    pub suits: [[u16; LANES]; 4],
    pub wilds: [u16; LANES],
}

impl Block {
    pub const EMPTY: Self = Self {
        suits: [[0; LANES]; 4],
        wilds: [0; LANES],
    };

    #[inline(always)]
    pub fn set(&mut self, lane: usize, holding: Holding) {
        for (masks, mask) in self.suits.iter_mut().zip(suits(holding.naturals)) {
            masks[lane] = mask;
        }
        self.wilds[lane] = holding.wilds;
    }

    /// Ranks the first lanes, one for each place in `strengths`. None holds more than `size` cards.
    #[inline(always)]
    pub fn rank(&self, ranks: Ranks, size: usize, strengths: &mut [Strength]) {
        // Joining has a loop of its own, because the compiler fits each loop to its widest type.
        let [a, b, c, d] = &self.suits;
        let (mut low, mut high) = ([0; LANES], [0; LANES]);
        if size <= FEW && self.wilds.iter().fold(0, |any, wilds| any | wilds) == 0 {
            for lane in 0..LANES {
                (low[lane], high[lane]) =
                    halves::<true>([a[lane], b[lane], c[lane], d[lane]], 0, ranks);
            }
        } else {
            for lane in 0..LANES {
                (low[lane], high[lane]) = halves::<false>(
                    [a[lane], b[lane], c[lane], d[lane]],
                    self.wilds[lane],
                    ranks,
                );
            }
        }
        for (strength, lane) in strengths.iter_mut().zip(0..LANES) {
            *strength = join((low[lane], high[lane]));
        }
    }
}

/// Runs `work` compiled for AVX2 where the processor has it, and otherwise for the baseline (SSE2 or NEON).
/// Only what is inlined into `work` gains, hence the `#[inline(always)]` on those paths.
#[inline(always)]
pub(super) fn with_widest_vectors<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = super::avx2::Avx2::detect() {
        return avx2.run(work);
    }
    work()
}
