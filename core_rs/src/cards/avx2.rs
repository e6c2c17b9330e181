//! Filling a block from ids, 32 hands at a time, with AVX2.
//!
//! A card at a time, this takes longer than ranking does. It needs byte shuffles, which the compiler does
//! not find by itself, so it is the one step that is spelled out in vector instructions.

use std::arch::x86_64::*;
use std::hint::black_box;

use super::block::{Block, LANES, suits};
use super::{Card, Deck, Ranker};

/// Hands in a vector, a byte each.
const WIDTH: usize = 32;
/// A load takes this many ids, so it reads past the end of a hand.
const LOAD: usize = 16;

/// The cards of 32 hands, eight ids to a byte, the first in the top bit.
type Sets = [__m256i; EMPTY + 2];
/// The two bytes from here on are past both decks.
const EMPTY: usize = 10;
/// Sixteen bits for each of 32 hands.
type Words = [__m256i; 2];

/// Proof that the processor has AVX2, and the two extensions that came with it.
#[derive(Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    #[inline]
    pub fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("bmi1");
        found.then_some(Self(()))
    }

    /// Runs `work`, with all that is inlined into it compiled for these instructions.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,popcnt,bmi1")]
        unsafe fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` proves that the processor has all three.
        unsafe { enabled(work) }
    }

    /// Fills the block with the first hands of `cards`. Fails if any of them has a card unknown or
    /// repeated, or if `cards` ends too soon after a whole block.
    pub fn fill(self, ranker: &Ranker, block: &mut Block, cards: &[Card], size: usize) -> bool {
        cards.len() >= LANES * size + LOAD
            && self.run(
                #[inline(always)]
                || match (ranker.deck, size) {
                    // With constants, the loops over bytes, suits and cards are unrolled.
                    (Deck::Poker, 7) => self.fill_for(Deck::Poker, ranker, block, cards, 7),
                    (Deck::Poker, _) => self.fill_for(Deck::Poker, ranker, block, cards, size),
                    (Deck::Tarot, _) => self.fill_for(Deck::Tarot, ranker, block, cards, size),
                },
            )
    }

    /// Whether every hand holds `size` cards of the deck.
    #[inline(always)]
    fn fill_for(
        self,
        deck: Deck,
        ranker: &Ranker,
        block: &mut Block,
        cards: &[Card],
        size: usize,
    ) -> bool {
        let in_deck = (u128::MAX << (128 - deck.size())).to_be_bytes();
        let wild = ranker.wild_ids.to_be_bytes();
        let mut sound = true;
        for first in (0..LANES).step_by(WIDTH) {
            let sets = self.sets(deck, &cards[first * size..], size);
            sound &= self.all_are(self.count(&sets, in_deck), size as u8);
            let wilds = self.widen(sets[EMPTY], self.count(&sets, wild));
            self.store(&mut block.wilds[first..], wilds);
            for (suit, natural) in (0..).zip(suits(ranker.natural)) {
                let masks = self.suit(&sets, deck.suited(suit, deck.ace()), natural);
                self.store(&mut block.suits[usize::from(suit)][first..], masks);
            }
        }
        sound
    }

    /// Each hand's `natural` cards of the suit that ends with `ace`, which goes to bit 0.
    #[inline(always)]
    fn suit(self, sets: &Sets, ace: Card, natural: u16) -> Words {
        // The suit may begin in the sixteen ids before those that hold its ace.
        let (own, place) = (usize::from(ace / 16) * 2, i32::from(ace % 16));
        let before = own.checked_sub(2).unwrap_or(EMPTY);
        let before = self.widen(sets[before], sets[before + 1]);
        let mut masks = self.widen(sets[own], sets[own + 1]);
        for (mask, before) in masks.iter_mut().zip(before) {
            // SAFETY: `self` proves AVX2.
            *mask = unsafe {
                let end = _mm256_srl_epi16(*mask, _mm_cvtsi32_si128(15 - place));
                let start = _mm256_sll_epi16(before, _mm_cvtsi32_si128(1 + place));
                let natural = _mm256_set1_epi16(natural as i16);
                _mm256_and_si256(_mm256_or_si256(start, end), natural)
            };
        }
        masks
    }

    /// A card that comes twice cancels out, and any unknown id counts as the first past the deck.
    #[inline(always)]
    fn sets(self, deck: Deck, cards: &[Card], size: usize) -> Sets {
        const BITS: i64 = i64::from_le_bytes([128, 64, 32, 16, 8, 4, 2, 1]);
        let bytes = usize::from(deck.size() / 8 + 1);
        // SAFETY: `self` proves AVX2.
        unsafe {
            let tables = [
                _mm256_setr_epi64x(BITS, 0, BITS, 0),
                _mm256_setr_epi64x(0, BITS, 0, BITS),
            ];
            let mut sets: Sets = [_mm256_setzero_si256(); EMPTY + 2];
            for place in (0..size).step_by(8) {
                let columns = self.columns(&cards[place..], size);
                for &ids in columns.iter().take(size - place) {
                    let ids = _mm256_min_epu8(ids, _mm256_set1_epi8(deck.size() as i8));
                    for (at, byte) in sets[..bytes].iter_mut().enumerate() {
                        // A shuffle looks up an index's low four bits, and gives 0 if it is negative.
                        let index = _mm256_sub_epi8(ids, _mm256_set1_epi8(16 * (at / 2) as i8));
                        *byte = _mm256_xor_si256(*byte, _mm256_shuffle_epi8(tables[at % 2], index));
                    }
                }
            }
            // So a byte has also caught the ids 16, 32, ... above its own, as has the next byte but one.
            for at in 0..bytes {
                sets[at] = _mm256_xor_si256(sets[at], sets[at + 2]);
            }
            sets
        }
    }

    /// How many cards each hand holds among some ids.
    #[inline(always)]
    fn count(self, sets: &Sets, among: [u8; 16]) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            // How many bits are set in each number from 0 to 15.
            let ones = _mm256_broadcastsi128_si256(_mm_setr_epi8(
                0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,
            ));
            let mut count = _mm256_setzero_si256();
            for at in 0..EMPTY {
                if among[at] != 0 {
                    for (bits, among) in [
                        (sets[at], among[at] & 15),
                        (_mm256_srli_epi16::<4>(sets[at]), among[at] >> 4),
                    ] {
                        let bits = _mm256_and_si256(bits, _mm256_set1_epi8(among as i8));
                        count = _mm256_add_epi8(count, _mm256_shuffle_epi8(ones, bits));
                    }
                }
            }
            count
        }
    }

    /// The first id of each of 32 hands, then the second of each, up to the eighth. Hands 8 to 15 change
    /// places with 16 to 23, which `widen` undoes.
    #[inline(always)]
    fn columns(self, cards: &[Card], size: usize) -> [__m256i; 8] {
        // Otherwise the compiler keeps 32 pointers from one call to the next, most of them in memory.
        let size = black_box(size);
        let cards = &cards[..(WIDTH - 1) * size + LOAD];
        // SAFETY: `self` proves AVX2, and even the last hand's load ends within `cards`.
        unsafe {
            let hand = |index: usize| cards.as_ptr().add(index * size).cast();
            // Interleaving four times turns rows into columns, in each half of a vector.
            let mut rows = [_mm256_setzero_si256(); 8];
            for (index, row) in rows.iter_mut().enumerate() {
                *row = _mm256_unpacklo_epi8(
                    _mm256_loadu2_m128i(hand(index + 8), hand(index)),
                    _mm256_loadu2_m128i(hand(index + 24), hand(index + 16)),
                );
            }
            for _ in 0..3 {
                let before = rows;
                for index in 0..4 {
                    rows[2 * index] = _mm256_unpacklo_epi8(before[index], before[index + 4]);
                    rows[2 * index + 1] = _mm256_unpackhi_epi8(before[index], before[index + 4]);
                }
            }
            rows
        }
    }

    #[inline(always)]
    fn all_are(self, bytes: __m256i, value: u8) -> bool {
        // SAFETY: `self` proves AVX2.
        unsafe {
            _mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(value as i8))) == -1
        }
    }

    #[inline(always)]
    fn widen(self, high: __m256i, low: __m256i) -> Words {
        // SAFETY: `self` proves AVX2.
        unsafe {
            [
                _mm256_unpacklo_epi8(low, high),
                _mm256_unpackhi_epi8(low, high),
            ]
        }
    }

    #[inline(always)]
    fn store(self, lanes: &mut [u16], words: Words) {
        // SAFETY: two vectors are 32 such numbers, and any bits are valid in either.
        let words = unsafe { std::mem::transmute::<Words, [u16; WIDTH]>(words) };
        lanes[..WIDTH].copy_from_slice(&words);
    }
}
