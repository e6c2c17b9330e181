//! The strength of a hand, from its suit masks and its number of wilds.
//!
//! A mask has a bit for each rank, **the ace in bit 0** and the two last, because the lowest bit is the
//! cheapest to find. [`evaluate`] has no branch and no table, so the compiler turns a loop over it into
//! vector instructions, and one piece of code serves single hands, batches and equity.

use super::Deck;

/// Greater wins and equal ties. From the top: 4 bits of category, a 14-bit mask of the ranks that make
/// it, and a 14-bit mask of the ranks that break ties, here with the ace highest.
pub type Strength = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Category {
    HighCard,
    Pair,
    TwoPair,
    ThreeOfAKind,
    Straight,
    Flush,
    FullHouse,
    FourOfAKind,
    StraightFlush,
    FiveOfAKind,
}

use Category::*;

impl Category {
    #[rustfmt::skip]
    pub const ALL: [Self; 10] = [
        HighCard, Pair, TwoPair, ThreeOfAKind, Straight, Flush, FullHouse, FourOfAKind, StraightFlush, FiveOfAKind,
    ];

    /// `strength` must come from a ranker.
    pub fn of(strength: Strength) -> Self {
        Self::ALL[(strength >> 28) as usize]
    }
}

/// The deciding ranks, most telling first.
pub(super) fn deciding_ranks(strength: Strength, deck: Deck) -> Vec<u8> {
    let bits = (0..28u8).filter(|bit| strength >> (27 - bit) & 1 == 1);
    bits.map(|bit| deck.ace() - bit % 14).collect()
}

const ACE: u16 = 1;

/// The masks that differ between decks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ranks {
    /// Where the ace sits when it is low: just past the two.
    low_ace: u16,
    /// The ranks that can top a straight: the ace down to the five.
    tops: u16,
}

impl Ranks {
    pub const fn of(deck: Deck) -> Self {
        Self {
            low_ace: 1 << deck.ranks(),
            tops: (1 << (deck.ranks() - 3)) - 1,
        }
    }
}

#[inline(always)]
fn when(condition: bool, mask: u16) -> u16 {
    mask & u16::from(condition).wrapping_neg()
}

#[inline(always)]
fn either(condition: bool, yes: u16, no: u16) -> u16 {
    if condition { yes } else { no }
}

#[inline(always)]
fn best(mask: u16) -> u16 {
    mask & mask.wrapping_neg()
}

#[inline(always)]
fn without_best(mask: u16) -> u16 {
    mask & mask.wrapping_sub(1)
}

/// The top ranks of the straights that `wilds` can complete. More than three make five of a kind instead.
#[inline(always)]
fn straights(mask: u16, wilds: u16, ranks: Ranks) -> u16 {
    let a = mask | when(mask & ACE != 0, ranks.low_ace);
    let (b, c, d, e) = (a >> 1, a >> 2, a >> 3, a >> 4);
    // Two full adders count the ranks in every run of five at once: ones + 2 * (carry + carry2).
    let (sum, carry) = (a ^ b ^ c, (a & b) | (c & (a ^ b)));
    let (ones, carry2) = (sum ^ d ^ e, (sum & d) | (e & (sum ^ d)));
    let (two, four) = (carry | carry2, carry & carry2);
    let five = a & b & c & d & e;
    (five | when(wilds >= 1, four) | when(wilds >= 2, two & ones) | when(wilds >= 3, two))
        & ranks.tops
}

#[inline(always)]
fn past_four(mask: u16) -> u16 {
    without_best(without_best(without_best(without_best(mask))))
}

/// A suit with the wilds in its highest gaps, if that makes five cards. Three wilds make better than a flush.
#[inline(always)]
fn flush(suit: u16, wilds: u16) -> u16 {
    let suit = suit | suit.wrapping_add(u16::from(wilds >= 1));
    let suit = suit | suit.wrapping_add(u16::from(wilds >= 2));
    when(past_four(suit) != 0, suit)
}

#[inline(always)]
fn better_flush(a: u16, b: u16) -> u16 {
    either(best(a ^ b) & a != 0, a, b)
}

/// The strength of the best five cards.
#[inline(always)]
pub(super) fn evaluate(suits: [u16; 4], wilds: u16, ranks: Ranks) -> Strength {
    join(halves::<false>(suits, wilds, ranks))
}

#[inline(always)]
pub(super) fn join((low, high): (u16, u16)) -> Strength {
    (u32::from(low) | u32::from(high) << 16).reverse_bits()
}

/// The most natural cards in which only one suit can make a flush.
pub(super) const FEW: usize = 9;

/// A strength with its bits reversed, in two halves, so that a vector holds twice as many of each.
/// `FEW_NATURALS` promises no wilds and at most [`FEW`] cards, which halves the work.
#[inline(always)]
pub(super) fn halves<const FEW_NATURALS: bool>(
    [a, b, c, d]: [u16; 4],
    wilds: u16,
    ranks: Ranks,
) -> (u16, u16) {
    // The ranks held at least once, twice, three and four times.
    let held1 = a | b | c | d;
    let held2 = (a & b) | (c & d) | ((a | b) & (c | d));
    let held3 = (a & b & (c | d)) | (c & d & (a | b));
    let held4 = a & b & c & d;

    // The same, with every wild joining in. Wilds alone are aces.
    let with = |count: u16, mask: u16| when(wilds >= count, mask);
    let fives = with(1, held4) | with(2, held3) | with(3, held2) | with(4, held1) | with(5, ACE);
    let fours = held4 | with(1, held3) | with(2, held2) | with(3, held1) | with(4, ACE);
    let threes = held3 | with(1, held2) | with(2, held1) | with(3, ACE);
    let twos = held2 | with(1, held1) | with(2, ACE);

    let (suit, straight_flushes, plain_straights) = if FEW_NATURALS {
        // Beside a flush there are at most four cards, so two questions find the only suit that may be one.
        let has_five = |mask| past_four(mask) != 0;
        let in_first_two = has_five(a | b);
        let (one, other) = (either(in_first_two, a, c), either(in_first_two, b, d));
        let suit = either(has_five(one), one, other);
        let tops = straights(either(has_five(suit), suit, held1), wilds, ranks);
        (suit, when(has_five(suit), tops), tops)
    } else {
        let suit = better_flush(
            better_flush(flush(a, wilds), flush(b, wilds)),
            better_flush(flush(c, wilds), flush(d, wilds)),
        );
        (
            suit,
            straights(a, wilds, ranks)
                | straights(b, wilds, ranks)
                | straights(c, wilds, ranks)
                | straights(d, wilds, ranks),
            straights(held1, wilds, ranks),
        )
    };

    let fifth_on = past_four(suit);

    // The largest group takes every wild, so a second pair and the kickers are natural.
    let group = best(either(fours != 0, fours, either(threes != 0, threes, twos)));
    let second_pair = when(fours == 0, best(held2 & !group));
    let full_house = (threes != 0) & (second_pair != 0);
    let groups = group | second_pair;

    let spare = (held1 | when(group == 0, with(1, ACE))) & !groups;
    // Groups leave room for one kicker, or two, three or five. Subtracting 0 keeps a card in `past`.
    let take = |room: bool, past: u16| past & past.wrapping_sub(u16::from(room));
    let past = take(second_pair | fours == 0, without_best(spare));
    let past = take(second_pair | threes == 0, past);
    let kickers = spare ^ take(twos == 0, take(twos == 0, past));

    let mut hand = (0, groups, kickers);
    let mut promote = |made: bool, category: Category, first: u16, second: u16| {
        hand = (
            either(made, (category as u16).reverse_bits() >> 12, hand.0),
            either(made, first, hand.1),
            either(made, second, hand.2),
        );
    };
    promote(twos != 0, Pair, groups, kickers);
    promote(second_pair != 0, TwoPair, groups, kickers);
    promote(threes != 0, ThreeOfAKind, groups, kickers);
    promote(plain_straights != 0, Straight, best(plain_straights), 0);
    promote(fifth_on != 0, Flush, 0, suit ^ without_best(fifth_on));
    promote(full_house, FullHouse, group, second_pair);
    promote(fours != 0, FourOfAKind, group, kickers);
    promote(
        straight_flushes != 0,
        StraightFlush,
        best(straight_flushes),
        0,
    );
    promote(fives != 0, FiveOfAKind, best(fives), 0);

    let (category, first, second) = hand;
    (category | first << 4, first >> 12 | second << 2)
}
