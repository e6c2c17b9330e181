//! Each hand's chance to win, with cards unseen and cards still to come.

mod dealing;
mod tally;

use super::block::Holding;
use super::set::card_set;
use super::{Card, CardError, Face, MAX_CARDS, Ranker};
use dealing::Layout;

pub const MAX_HANDS: usize = 26;
/// Within a tight limit on work we refuse before sampling fewer deals than this.
const FEWEST_SAMPLES: u64 = 1_000;
const USUAL_SAMPLES: u64 = 1_000_000;

/// What is known of a deal. `None` is a card unseen.
#[derive(Clone, Debug, Default)]
pub struct Situation {
    pub hands: Vec<Vec<Option<Card>>>,
    pub board: Vec<Card>,
    pub to_come: usize,
    /// Cards known to be out of play.
    pub dead: Vec<Card>,
}

#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The most hands to rank: deals times players.
    pub max_work: u64,
    /// How many deals to try, where there are more. By default all, if `max_work` allows.
    pub samples: Option<u64>,
    pub seed: u64,
    /// No more than one for each core is used, however many this allows.
    pub max_threads: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chances {
    /// Of winning alone.
    pub win: f64,
    /// Of winning with others.
    pub tie: f64,
    /// The part of the pot to expect.
    pub share: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Equity {
    pub hands: Vec<Chances>,
    pub exact: bool,
    pub deals: u64,
    /// Each figure is within this of the truth at least 19 times in 20.
    pub error: f64,
}

impl Effort {
    /// How many of the `possible` deals to play.
    fn deals(self, possible: u64, hands: u64) -> Result<u64, CardError> {
        let affordable = self.max_work / hands;
        let deals = match self.samples {
            Some(0) => return Err(CardError::NoSamples),
            Some(samples) => samples,
            None if possible <= affordable => possible,
            None => affordable.clamp(FEWEST_SAMPLES, USUAL_SAMPLES),
        }
        .min(possible);
        if deals > affordable {
            return Err(CardError::TooMuchWork {
                work: deals.saturating_mul(hands),
                limit: self.max_work,
            });
        }
        Ok(deals)
    }
}

impl Ranker {
    /// The same seed gives the same answer on any number of threads.
    pub fn equity(&self, situation: &Situation, effort: Effort) -> Result<Equity, CardError> {
        let layout = self.lay_out(situation)?;
        let possible = layout.possible_deals();
        let deals = effort.deals(possible, situation.hands.len() as u64)?;
        let exact = deals == possible;
        let tally = if exact {
            layout.enumerate(effort.max_threads)
        } else {
            layout.sample(deals, effort.seed, effort.max_threads)
        };
        // Every figure is a mean of values from 0 to 1, whose standard deviation is at most a half.
        let error = if exact {
            0.0
        } else {
            1.96 * 0.5 / (deals as f64).sqrt()
        };
        Ok(Equity {
            hands: tally.chances(),
            exact,
            deals: tally.deals(),
            error,
        })
    }

    fn lay_out(&self, situation: &Situation) -> Result<Layout, CardError> {
        let Situation {
            hands,
            board,
            to_come,
            dead,
        } = situation;
        if !(1..=MAX_HANDS).contains(&hands.len()) {
            return Err(CardError::HandCount { count: hands.len() });
        }
        let longest = hands.iter().map(Vec::len).max().unwrap_or_default();
        let count = (longest + board.len()).saturating_add(*to_come);
        if count > MAX_CARDS {
            return Err(CardError::TooManyCards { count });
        }
        let seen: Vec<Card> = hands
            .iter()
            .flatten()
            .flatten()
            .chain(board)
            .chain(dead)
            .copied()
            .collect();
        self.deck.check(seen.iter().copied())?;

        let holding = |cards: &[Card]| self.holding(card_set(self.deck, cards));
        // Jokers that are not wild stay in the box, whereas tarot is always dealt whole.
        let in_deck =
            |&card: &Card| self.is_wild(card) || !matches!(self.deck.face(card), Face::Joker(_));
        let unseen = (0..self.deck.size())
            .filter(in_deck)
            .filter(|card| !seen.contains(card));
        let stock: Vec<Holding> = unseen.map(|card| holding(&[card])).collect();

        let mut known = vec![holding(board)];
        let mut slots = vec![0; *to_come];
        for hand in hands {
            slots.extend(
                hand.iter()
                    .filter(|card| card.is_none())
                    .map(|_| known.len()),
            );
            known.push(holding(&hand.iter().flatten().copied().collect::<Vec<_>>()));
        }
        if slots.len() > stock.len() {
            return Err(CardError::NotEnoughCards {
                needed: slots.len(),
                left: stock.len(),
            });
        }
        Ok(Layout {
            ranks: self.ranks,
            size: count,
            known,
            slots,
            stock,
        })
    }
}
