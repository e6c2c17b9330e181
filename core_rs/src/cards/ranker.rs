//! A deck with its wild cards.

use super::block::{Holding, suits, with_widest_vectors};
use super::lookup::{self, LOOKUP, Lookup};
use super::set::{CardSet, card_set};
use super::strength::{Ranks, evaluate};
use super::{Card, CardError, Deck, Strength};

/// The most cards that one hand may hold.
pub const MAX_CARDS: usize = 20;

#[derive(Clone, Debug)]
pub struct Ranker {
    pub(super) deck: Deck,
    pub(super) ranks: Ranks,
    wild: CardSet,
    /// The same cards by id, from the top bit down.
    #[cfg(target_arch = "x86_64")]
    pub(super) wild_ids: u128,
    /// The suited cards that are not wild. A card that is neither wild nor natural is a blank.
    pub(super) natural: u64,
    /// For the poker deck.
    lookup: Option<&'static Lookup>,
}

impl Ranker {
    /// Naming a wild card twice does no harm.
    pub fn new(deck: Deck, wild: &[Card]) -> Result<Self, CardError> {
        wild.iter().try_for_each(|&card| deck.check([card]))?;
        let wild_set = card_set(deck, wild);
        let suited: Vec<Card> = (0..deck.suitless().start).collect();
        let natural = (card_set(deck, &suited) & !wild_set) as u64;
        Ok(Self {
            deck,
            ranks: Ranks::of(deck),
            wild: wild_set,
            #[cfg(target_arch = "x86_64")]
            wild_ids: wild.iter().fold(0, |ids, id| ids | 1 << (127 - id)),
            natural,
            lookup: (deck == Deck::Poker).then(|| &*LOOKUP),
        })
    }

    pub fn deck(&self) -> Deck {
        self.deck
    }

    pub fn is_wild(&self, card: Card) -> bool {
        card_set(self.deck, &[card]) & self.wild != 0
    }

    #[inline(always)]
    pub(super) fn holding(&self, set: CardSet) -> Holding {
        Holding {
            naturals: set as u64 & self.natural,
            wilds: (set & self.wild).count_ones() as u16,
        }
    }

    /// The strength of the best five of `cards`.
    #[inline(always)]
    pub fn strength(&self, cards: &[Card]) -> Result<Strength, CardError> {
        if let (Some(lookup), ..=lookup::MOST_CARDS) = (self.lookup, cards.len()) {
            if let Some(strength) = lookup.strength(cards, self.natural) {
                return Ok(strength);
            }
        }
        self.work_out(cards)
    }

    #[inline(never)]
    fn work_out(&self, cards: &[Card]) -> Result<Strength, CardError> {
        with_widest_vectors(
            #[inline(always)]
            || {
                let set = card_set(self.deck, cards);
                if cards.len() > MAX_CARDS || set.count_ones() as usize != cards.len() {
                    self.check(cards)?;
                }
                let holding = self.holding(set);
                Ok(match holding.wilds {
                    // The constant lets the compiler drop everything that deals with wilds.
                    0 => evaluate(suits(holding.naturals), 0, self.ranks),
                    wilds => evaluate(suits(holding.naturals), wilds, self.ranks),
                })
            },
        )
    }

    #[cold]
    pub(super) fn check(&self, cards: &[Card]) -> Result<(), CardError> {
        if cards.len() > MAX_CARDS {
            return Err(CardError::TooManyCards { count: cards.len() });
        }
        self.deck.check(cards.iter().copied())
    }
}
