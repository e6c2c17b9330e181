//! Cards as people type them.

mod line;
mod spelling;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::deck::MAJORS;
use super::error::{Hint, excerpt};
use super::{Card, CardError, Deck};

use spelling::{NUMERALS, fold, is_picture};

pub use line::split_cards;

const FRENCH_PIPS: [&str; 10] = [
    "as", "deux", "trois", "quatre", "cinq", "six", "sept", "huit", "neuf", "dix",
];

/// Reads one card: a code, a name or a numeral, in any case.
pub fn parse_card(text: &str, deck: Deck) -> Result<Card, CardError> {
    read(text, deck).ok_or_else(|| CardError::UnknownName {
        deck,
        text: excerpt(text),
        hint: hint(text, deck),
    })
}

fn read(text: &str, deck: Deck) -> Option<Card> {
    let folded = fold(text)?;
    let name = folded.strip_prefix("the").unwrap_or(&folded);
    picture(name, deck)
        .or_else(|| rank_then_suit(name, deck))
        .or_else(|| {
            let number = match deck {
                Deck::Tarot => major(name)?,
                Deck::Poker => joker(name)?,
            };
            Some(deck.suitless().start + number)
        })
}

/// One of Unicode's cards. They come sixteen to a suit, with a knight and some jokers, and then the trumps.
fn picture(name: &str, deck: Deck) -> Option<Card> {
    let c = name.parse().ok().filter(|&c| is_picture(c))?;
    let place = (u32::from(c) - 0x1f0a0) as u8;
    let (row, column) = (usize::from(place / 16), usize::from(place % 16));
    let suitless = match (c, deck) {
        // The second is the emoji, which is any joker.
        ('🂿' | '🃏', Deck::Poker) => 0,
        ('🃟', Deck::Poker) => 1,
        ('🃠'.., Deck::Tarot) => place - 64,
        _ => {
            let (ranks, suits) = match deck {
                Deck::Tarot => ("_a23456789tpnqk_", "scpw"),
                Deck::Poker => ("_a23456789tj_qk_", "shdc"),
            };
            return Some(deck.suited(
                suit(suits.get(row..=row)?, deck)?,
                rank(&ranks[column..=column], deck)?,
            ));
        }
    };
    Some(deck.suitless().start + suitless)
}

/// Every way to cut `name` in two.
fn halves(name: &str) -> impl Iterator<Item = (&str, &str)> {
    name.char_indices().skip(1).map(|(at, _)| name.split_at(at))
}

fn rank_then_suit(name: &str, deck: Deck) -> Option<Card> {
    halves(name).find_map(|(first, second)| {
        // A symbol may also come first, as bridge players write it.
        let (rank_word, suit_word) = if first.is_ascii() {
            (first, second)
        } else {
            (second, first)
        };
        let suit = suit(suit_word, deck)?;
        // Numerals go with a suit's full name only: "Xs" and "is" are likelier slips than cards.
        let spelled_out = suit_word.len() > 1 && suit_word.is_ascii();
        let numeral = || {
            numeral(rank_word)
                .or_else(|| {
                    (1..)
                        .zip(FRENCH_PIPS)
                        .find_map(|(number, word)| (word == rank_word).then_some(number))
                })
                .filter(|_| spelled_out)
                .and_then(|number| pip(number, deck))
        };
        Some(deck.suited(suit, rank(rank_word, deck).or_else(numeral)?))
    })
}

fn pip(number: u8, deck: Deck) -> Option<u8> {
    match number {
        1 => Some(deck.ace()),
        2..=10 => Some(number - 2),
        _ => None,
    }
}

fn rank(word: &str, deck: Deck) -> Option<u8> {
    let word = match (word, deck) {
        ("10", _) => "t",
        ("1" | "one", _) => "a",
        ("deuce", _) => "2",
        ("trey", _) => "3",
        ("roi" | "roy", _) => "k",
        ("reine" | "reyne" | "dame", _) => "q",
        ("knave" | "valet", Deck::Poker) => "j",
        ("knave" | "jack" | "princess" | "valet", Deck::Tarot) => "p",
        ("kn" | "kt" | "cavalier" | "chevalier" | "prince", Deck::Tarot) => "n",
        _ => word,
    };
    (0..deck.ranks()).find(|&rank| {
        word.as_bytes()
            .eq_ignore_ascii_case(&[deck.rank_code(rank) as u8])
            || word.eq_ignore_ascii_case(deck.rank_name(rank))
    })
}

fn suit(word: &str, deck: Deck) -> Option<u8> {
    let word = word.strip_prefix("of").unwrap_or(word);
    let singular = word
        .strip_suffix('s')
        .filter(|rest| rest.len() > 2 && rest.is_ascii())
        .unwrap_or(word);
    match (deck, singular) {
        (Deck::Tarot, "w" | "wand" | "rod" | "stave" | "staff" | "baton" | "baston") => Some(0),
        (Deck::Tarot, "c" | "cup" | "chalice" | "goblet" | "coupe") => Some(1),
        (Deck::Tarot, "s" | "sword" | "blade" | "epee") => Some(2),
        (Deck::Tarot, "p" | "pentacle" | "pent" | "coin" | "disk" | "disc" | "denier") => Some(3),
        (Deck::Poker, "c" | "club" | "trefle" | "♣" | "♧") => Some(0),
        (Deck::Poker, "d" | "diamond" | "carreau" | "carreaux" | "♦" | "♢") => Some(1),
        (Deck::Poker, "h" | "heart" | "coeur" | "♥" | "♡" | "❤") => Some(2),
        (Deck::Poker, "s" | "spade" | "pique" | "♠" | "♤") => Some(3),
        _ => None,
    }
}

fn numeral(word: &str) -> Option<u8> {
    // Marseille decks print IIII for IV and VIIII for IX.
    let word = match word {
        "iiii" => "iv",
        "viiii" => "ix",
        "xiiii" => "xiv",
        "xviiii" => "xix",
        _ => word,
    };
    (0..)
        .zip(NUMERALS)
        .find_map(|(number, numeral)| (numeral == word).then_some(number))
}

fn major_number(word: &str) -> Option<u8> {
    let digits = word.len() <= 2 && word.bytes().all(|byte| byte.is_ascii_digit());
    if digits {
        word.parse().ok().filter(|&number| number < 22)
    } else {
        numeral(word)
    }
}

/// Each Major's other titles, folded: older English ones, the Thoth deck's, and the French.
#[rustfmt::skip]
const OTHER_TITLES: [&[&str]; 22] = [
    &["mat", "fou", "fol", "excuse"], &["magus", "juggler", "bateleur", "magicien"],
    &["priestess", "popess", "papess", "papesse", "grandepretresse"], &["imperatrice"], &["empereur"],
    &["pope", "pape"], &["amoureux", "amants"], &["charior"], &["fortitude", "lust", "force"], &["hermite", "ermite"],
    &["wheel", "fortune", "wheeloffortune", "roue", "rouefortune"], &["adjustment"], &["pendu"],
    &["mort", "arcanesansnom"], &["art"], &["diable"], &["maisondieu", "tour"], &["etoile", "etoiles"], &["lune"],
    &["soleil"], &["judgment", "aeon", "æon", "jugement"], &["universe", "monde"],
];

fn major_title(word: &str) -> Option<u8> {
    static TITLES: LazyLock<FxHashMap<String, u8>> = LazyLock::new(|| {
        let mut titles = FxHashMap::default();
        for (number, (title, others)) in (0..).zip(MAJORS.into_iter().zip(OTHER_TITLES)) {
            titles.extend(fold(title).map(|title| (title, number)));
            titles.extend(others.iter().map(|&other| (other.into(), number)));
        }
        titles
    });
    TITLES.get(word).copied()
}

/// The number and the title's own number, in a name that has both.
fn number_and_title(name: &str) -> impl Iterator<Item = (u8, u8)> {
    halves(name)
        .flat_map(|(first, second)| [(first, second), (second, first)])
        .filter_map(|(number, title)| Some((major_number(number)?, major_title(title)?)))
}

fn major(name: &str) -> Option<u8> {
    // A bare 1 to 10 could be a suited card whose suit was left off.
    let bare = || numeral(name).or_else(|| major_number(name).filter(|&number| number > 10));
    let marked = || {
        let digits = name
            .strip_prefix('m')
            .filter(|rest| rest.bytes().all(|byte| byte.is_ascii_digit()));
        major_number(digits.or_else(|| {
            ["major", "trump"]
                .iter()
                .find_map(|mark| name.strip_prefix(mark))
        })?)
    };
    // Older decks number Strength 11 and Justice 8.
    let agree = |&(number, title): &(u8, u8)| {
        number == title || matches!((number, title), (8, 11) | (11, 8))
    };
    let numbered_title = || number_and_title(name).find(agree).map(|(_, title)| title);
    major_title(name)
        .or_else(bare)
        .or_else(marked)
        .or_else(numbered_title)
}

fn joker(name: &str) -> Option<u8> {
    match name {
        "x1" | "joker" | "joker1" | "redjoker" | "bigjoker" | "jokerrouge" => Some(0),
        "x2" | "joker2" | "blackjoker" | "littlejoker" | "jokernoir" => Some(1),
        _ => None,
    }
}

fn hint(text: &str, deck: Deck) -> Hint {
    let Some(name) = fold(text) else {
        return Hint::None;
    };
    if name.starts_with('?') {
        return Hint::Unseen;
    }
    if suit(&name, deck).is_some() {
        return Hint::None;
    }
    if rank(&name, deck).is_some() {
        return Hint::NeedsSuit;
    }
    if read(text, deck.other()).is_some() {
        return Hint::OtherDeck(deck.other());
    }
    if let (Some((number, title)), Deck::Tarot) = (number_and_title(&name).next(), deck) {
        return Hint::Contradiction(
            deck.suitless().start + number,
            deck.suitless().start + title,
        );
    }
    let distances = (0..deck.size()).filter_map(|card| {
        let full = fold(&deck.card_name(card))?;
        // "7 of swrods" is near "Seven of Swords".
        let short = format!(
            "{}{}",
            &deck.code(card)[..1],
            fold(deck.card_name(card).rsplit(' ').next()?)?
        );
        let distance = [full, short]
            .iter()
            .map(|near| strsim::osa_distance(&name, near))
            .min()?;
        Some((distance, card))
    });
    match distances.min() {
        Some((distance, card)) if distance <= (name.len() / 4).min(2) => Hint::Near(card),
        _ => Hint::None,
    }
}
