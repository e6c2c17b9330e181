//! Many hands at once.

use super::block::{Block, LANES, with_widest_vectors};
use super::set::card_set;
use super::{Card, CardError, Deck, MAX_CARDS, Ranker, Strength};

/// How many hands of `size` there are in `cards`.
pub fn hands_in(cards: &[Card], size: usize) -> Result<usize, CardError> {
    if size > MAX_CARDS {
        return Err(CardError::TooManyCards { count: size });
    }
    match cards.len().checked_rem(size) {
        Some(0) => Ok(cards.len() / size),
        _ => Err(CardError::BadBatch {
            cards: cards.len(),
            size,
        }),
    }
}

impl Ranker {
    /// The strength of each run of `size` cards.
    pub fn strengths(&self, cards: &[Card], size: usize) -> Result<Vec<Strength>, CardError> {
        let mut all = Vec::with_capacity(hands_in(cards, size)?);
        self.stream_strengths(cards, size, &mut |some| all.extend_from_slice(some))?;
        Ok(all)
    }

    /// As [`Ranker::strengths`], handing them to `take` a few at a time, in order.
    pub fn stream_strengths(
        &self,
        cards: &[Card],
        size: usize,
        take: &mut dyn FnMut(&[Strength]),
    ) -> Result<(), CardError> {
        hands_in(cards, size)?;
        with_widest_vectors(
            #[inline(always)]
            || self.rank_blocks(cards, size, take, Self::fill_side_by_side),
        )
    }

    /// `shortcut` is given the cards from each block on. Where it fails, the block is filled card by card.
    #[inline(always)]
    fn rank_blocks(
        &self,
        cards: &[Card],
        size: usize,
        take: &mut dyn FnMut(&[Strength]),
        shortcut: fn(&Self, &mut Block, &[Card], usize) -> bool,
    ) -> Result<(), CardError> {
        let mut block = Block::EMPTY;
        let mut strengths = [0; LANES];
        for (first, hands) in (0..).step_by(LANES).zip(cards.chunks(LANES * size)) {
            if !shortcut(self, &mut block, &cards[first * size..], size) {
                // With the deck and size as constants, the loop over a hand's cards is unrolled.
                let distinct = match (self.deck, size) {
                    (Deck::Poker, 5) => self.fill(&mut block, Deck::Poker, hands, 5),
                    (Deck::Poker, 7) => self.fill(&mut block, Deck::Poker, hands, 7),
                    (deck, size) => self.fill(&mut block, deck, hands, size),
                };
                if distinct != hands.len() {
                    self.check_each(first, hands, size)?;
                }
            }
            block.rank(self.ranks, size, &mut strengths);
            take(&strengths[..hands.len() / size]);
        }
        Ok(())
    }

    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    fn fill_side_by_side(&self, block: &mut Block, cards: &[Card], size: usize) -> bool {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = super::avx2::Avx2::detect() {
            return avx2.fill(self, block, cards, size);
        }
        false
    }

    /// Counts the cards, leaving out those unknown or repeated within a hand.
    #[inline(always)]
    fn fill(&self, block: &mut Block, deck: Deck, hands: &[Card], size: usize) -> usize {
        let mut distinct = 0;
        for (lane, hand) in (0..LANES).zip(hands.chunks_exact(size)) {
            let set = card_set(deck, hand);
            distinct += set.count_ones() as usize;
            block.set(lane, self.holding(set));
        }
        distinct
    }

    #[cold]
    fn check_each(&self, first: usize, hands: &[Card], size: usize) -> Result<(), CardError> {
        (first..)
            .zip(hands.chunks_exact(size))
            .try_for_each(|(index, hand)| {
                self.check(hand).map_err(|cause| CardError::InBatch {
                    index,
                    cause: Box::new(cause),
                })
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Card by card, and compiled for the baseline, as on a processor without AVX2.
    fn portably(ranker: &Ranker, cards: &[Card], size: usize) -> Result<Vec<Strength>, CardError> {
        let mut all = Vec::new();
        ranker.rank_blocks(
            cards,
            size,
            &mut |some| all.extend_from_slice(some),
            |_, _, _, _| false,
        )?;
        Ok(all)
    }

    /// Some blocks of hands of every size, from both decks, with up to 30 wild cards chosen at random.
    fn each_batch(mut visit: impl FnMut(&Ranker, Vec<Card>, usize)) {
        let mut rng = fastrand::Rng::with_seed(1);
        for deck in [Deck::Poker, Deck::Tarot] {
            let mut ids: Vec<Card> = (0..deck.size()).collect();
            let mut deal = |count: usize| {
                rng.shuffle(&mut ids);
                ids[..count].to_vec()
            };
            for size in 1..=MAX_CARDS {
                for wilds in [0, 2, 30] {
                    let ranker = Ranker::new(deck, &deal(wilds)).unwrap();
                    visit(
                        &ranker,
                        (0..2 * LANES + size).flat_map(|_| deal(size)).collect(),
                        size,
                    );
                }
            }
        }
    }

    #[test]
    fn vectors_and_the_portable_path_agree_with_single_hands() {
        each_batch(|ranker, cards, size| {
            let singly: Vec<_> = cards
                .chunks(size)
                .map(|hand| ranker.strength(hand).unwrap())
                .collect();
            assert_eq!(ranker.strengths(&cards, size).unwrap(), singly);
            assert_eq!(portably(ranker, &cards, size).unwrap(), singly);
            // A shortcut that gave up on sound hands would be right, but slow.
            #[cfg(target_arch = "x86_64")]
            if let Some(avx2) = crate::cards::avx2::Avx2::detect() {
                assert!(avx2.fill(ranker, &mut Block::EMPTY.clone(), &cards, size));
            }
        });
    }

    #[test]
    fn both_paths_find_a_bad_card_wherever_it_is() {
        let mut rng = fastrand::Rng::with_seed(2);
        each_batch(|ranker, cards, size| {
            for _ in 0..12 {
                let mut cards = cards.clone();
                let hand = rng.usize(..cards.len() / size);
                let ids = &mut cards[hand * size..][..size];
                let past = ranker.deck.size();
                if size > 1 && rng.bool() {
                    let copies = rng.usize(2..=size.min(4));
                    let card = ids[0];
                    ids[..copies].fill(card);
                } else {
                    ids[0] = [past, rng.u8(past..)][rng.usize(..2)];
                }
                rng.shuffle(ids);
                for outcome in [
                    ranker.strengths(&cards, size),
                    portably(ranker, &cards, size),
                ] {
                    assert!(
                        matches!(outcome, Err(CardError::InBatch { index, .. }) if index == hand)
                    );
                }
            }
        });
    }
}
