//! Several cards on one line.

use super::spelling::{LONGEST_NAME, fold, is_invisible, is_picture, is_punctuation, is_way_up};
use super::{major_number, major_title, picture, rank_then_suit, read};
use crate::cards::Deck;

/// As in "10 - The Wheel of Fortune".
const MOST_WORDS: usize = 6;

/// Cuts a line such as `AhKd, queen of clubs 10s` into one piece for each card.
///
/// Whatever is no card comes back as a piece too, for [`parse_card`](super::parse_card) to explain.
pub fn split_cards(line: &str, deck: Deck) -> impl Iterator<Item = String> {
    line.split([',', ';', '\n', '/', '|', '+', '&', '，', '、'])
        .flat_map(move |part| {
            let mut words = part.split_whitespace().filter(|word| !is_filler(word));
            let mut ahead: Vec<&str> = Vec::new();
            std::iter::from_fn(move || {
                ahead.extend(words.by_ref().take(3 * MOST_WORDS - ahead.len()));
                let name = ahead.split(|word| is_and(word)).next().unwrap_or_default();
                let (count, pieces) = match name {
                    [] => (ahead.first().map(|_| 1)?, Vec::new()),
                    _ => next_pieces(name, deck),
                };
                ahead.drain(..count);
                Some(pieces)
            })
            .flatten()
        })
}

fn is_and(word: &str) -> bool {
    word.eq_ignore_ascii_case("and") || word.eq_ignore_ascii_case("et")
}

fn is_filler(word: &str) -> bool {
    word.chars().all(|c| is_invisible(c) || is_punctuation(c)) || is_way_up(word)
}

/// The cards that these words begin with, and how many words they take.
fn next_pieces(words: &[&str], deck: Deck) -> (usize, Vec<String>) {
    // In "As de Coupe" the first word is no code.
    let is_french_ace = || {
        fold(words[0]).is_some_and(|first| first == "as")
            && words
                .get(1)
                .is_some_and(|next| run_of_codes(next, deck).is_none())
            && readings(words, deck)
                .any(|count| fold(&words[..count].join(" ")).is_some_and(|name| name != "as"))
    };
    if let Some(codes) = run_of_codes(words[0], deck)
        .filter(|codes| codes.len() > 1 || !codes[0].ends_with(['s', 'S']) || !is_french_ace())
    {
        return (1, codes);
    }
    let mut count = first_name(words, deck);
    // A number beside a title is that card's number, even when it is the wrong one.
    if count < words.len() && deck == Deck::Tarot {
        let folded = |name: &[&str]| fold(&name.join(" ")).unwrap_or_default();
        let first = folded(&words[..count]);
        let is_number = major_number(&first).is_some();
        if is_number || major_title(&first).is_some() {
            let end = count + first_name(&words[count..], deck);
            let next = folded(&words[count..end]);
            let partner = if is_number {
                major_title(&next)
            } else {
                major_number(&next)
            };
            count = partner.map_or(count, |_| end);
        }
    }
    (count, vec![words[..count].join(" ")])
}

/// The numbers of leading words that make a card, greatest first.
fn readings(words: &[&str], deck: Deck) -> impl Iterator<Item = usize> {
    (1..=words.len().min(MOST_WORDS))
        .rev()
        .filter(move |&count| read(&words[..count].join(" "), deck).is_some())
}

/// How many words the first name takes.
fn first_name(words: &[&str], deck: Deck) -> usize {
    let may_follow = |&count: &usize| match &words[count..] {
        [] => true,
        rest => run_of_codes(rest[0], deck).is_some() || readings(rest, deck).next().is_some(),
    };
    // "Strength 8" is a card, but not in "Strength 8 of Cups".
    (readings(words, deck).find(may_follow))
        .or_else(|| readings(words, deck).next())
        .or_else(|| readings(words, deck.other()).next())
        // A misspelt name reaches as far as the next card.
        .or_else(|| (1..words.len()).find(may_follow))
        .unwrap_or(words.len())
}

/// Codes with no space between them, as in `AhKd` or `10♥-9♥`, or `?` for a card unseen.
fn run_of_codes(word: &str, deck: Deck) -> Option<Vec<String>> {
    if word.len() > LONGEST_NAME {
        return None;
    }
    let letters: Vec<char> = word
        .chars()
        .filter(|&c| !is_invisible(c) && !is_punctuation(c))
        .collect();
    let mut rest = &letters[..];
    let mut codes = Vec::new();
    while !rest.is_empty() {
        let (code, after) = rest.split_at_checked(match rest {
            [first, ..] if *first == '?' || is_picture(*first) => 1,
            ['1', '0', ..] => 3,
            _ => 2,
        })?;
        let code: String = code.iter().collect();
        if code != "?" && picture(&code, deck).is_none() {
            rank_then_suit(&fold(&code)?, deck)?;
        }
        codes.push(code);
        rest = after;
    }
    // In "AhKd?" the mark ends a question, and is no third card.
    let unseen = codes.iter().filter(|code| *code == "?").count();
    if unseen != 0 && unseen != codes.len() {
        return None;
    }
    (!codes.is_empty()).then_some(codes)
}
