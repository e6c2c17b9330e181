//! Dealing the unseen cards, in every way or at random, on many threads.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use fastrand::Rng;

use super::tally::Tally;
use crate::cards::block::Holding;
use crate::cards::strength::Ranks;

/// Sampled deals come in runs, each with its own generator, so it is all one which thread plays a run.
const RUN: u64 = 8192;

/// Places that hold cards are numbered: the board is 0, and the hands follow.
pub(super) struct Layout {
    pub ranks: Ranks,
    /// The most cards that a player ends up with, the board included.
    pub size: usize,
    /// What each place is known to hold.
    pub known: Vec<Holding>,
    /// The place of each card to be dealt, those of one place together.
    pub slots: Vec<usize>,
    pub stock: Vec<Holding>,
}

impl Layout {
    /// Stops at `u64::MAX`.
    pub fn possible_deals(&self) -> u64 {
        let mut deals = 1u128;
        let mut left = self.stock.len() as u128;
        for place in self.slots.chunk_by(|a, b| a == b) {
            let mut ways = 1;
            for taken in 1..=place.len() as u128 {
                ways = ways * left / taken;
                left -= 1;
            }
            deals = deals.saturating_mul(ways);
        }
        deals.try_into().unwrap_or(u64::MAX)
    }

    pub fn enumerate(&self, threads: usize) -> Tally {
        // A task is one choice for the first two slots. By the first slot alone, one task could be a tenth of
        // the work, and further cores would stand idle.
        let (size, depth) = (self.stock.len() as u64, self.slots.len().min(2));
        let everything = (1 << size) - 1;
        self.share_out(
            size.pow(depth as u32),
            self.possible_deals(),
            threads,
            |task, tally| {
                let first = [task % size.max(1), task / size.max(1)];
                self.deal_every_way(
                    &self.slots,
                    &first[..depth],
                    everything,
                    everything,
                    &mut self.known.clone(),
                    tally,
                );
            },
        )
    }

    /// The leading slots take only the cards in `first`. `choices`, for the next slot, and `left` are masks
    /// over the stock.
    fn deal_every_way(
        &self,
        slots: &[usize],
        mut first: &[u64],
        mut choices: u128,
        left: u128,
        held: &mut [Holding],
        tally: &mut Tally,
    ) {
        let Some((&place, later)) = slots.split_first() else {
            return tally.add(held);
        };
        if let [card, rest @ ..] = first {
            choices &= 1 << card;
            first = rest;
        }
        let before = held[place];
        while choices != 0 {
            let card = choices.trailing_zeros();
            choices &= choices - 1;
            held[place] = before.with(self.stock[card as usize]);
            let Some(&next) = later.first() else {
                tally.add(held);
                continue;
            };
            let left = left & !(1 << card);
            // A place takes its cards in rising order, so that each set of them comes once.
            let choices = if next == place {
                left >> card << card
            } else {
                left
            };
            if choices.count_ones() as usize
                >= later.iter().take_while(|&&slot| slot == next).count()
            {
                self.deal_every_way(later, first, choices, left, held, tally);
            }
        }
        held[place] = before;
    }

    pub fn sample(&self, deals: u64, seed: u64, threads: usize) -> Tally {
        let base = Rng::with_seed(seed).u64(..);
        self.share_out(deals.div_ceil(RUN), deals, threads, |run, tally| {
            let mut rng = Rng::with_seed(base ^ run).fork();
            let mut stock = self.stock.clone();
            let mut held = self.known.clone();
            let size = stock.len() as u32;
            for _ in 0..RUN.min(deals - run * RUN) {
                held.copy_from_slice(&self.known);
                for (top, &place) in (0..).zip(&self.slots) {
                    stock.swap(top as usize, rng.u32(top..size) as usize);
                    held[place] = held[place].with(stock[top as usize]);
                }
                tally.add(&held);
            }
        })
    }

    fn share_out(
        &self,
        tasks: u64,
        deals: u64,
        threads: usize,
        play: impl Fn(u64, &mut Tally) + Sync,
    ) -> Tally {
        static CORES: LazyLock<u64> =
            LazyLock::new(|| thread::available_parallelism().map_or(1, |cores| cores.get() as u64));
        let next = AtomicU64::new(0);
        let work = || {
            let mut tally = Tally::new(self.ranks, self.size, self.known.len() - 1);
            let claims = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            claims
                .take_while(|&task| task < tasks)
                .for_each(|task| play(task, &mut tally));
            tally.settle();
            tally
        };
        thread::scope(|scope| {
            // A thread that the system refuses only leaves more for the others.
            let helpers: Vec<_> = (1..CORES.min(threads as u64).min(tasks).min(deals / RUN))
                .filter_map(|_| thread::Builder::new().spawn_scoped(scope, work).ok())
                .collect();
            let own = work();
            let theirs = helpers.into_iter().map(|helper| {
                helper
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            theirs.fold(own, Tally::merge)
        })
    }
}
