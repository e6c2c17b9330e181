//! Bringing the many ways to write a name down to one.

use crate::typed;

/// No name is longer, in bytes; the limit keeps the search for a near miss quick.
pub(super) const LONGEST_NAME: usize = 128;

#[rustfmt::skip]
pub(super) const NUMERALS: [&str; 22] = [
    "0", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x",
    "xi", "xii", "xiii", "xiv", "xv", "xvi", "xvii", "xviii", "xix", "xx", "xxi",
];

/// Emoji style selectors and zero-width marks, which come along when text is pasted.
pub(super) fn is_invisible(c: char) -> bool {
    typed::is_unseen(c) || typed::shapes_others(c)
}

/// What prose, lists and chat formatting put round a name.
#[rustfmt::skip]
pub(super) fn is_punctuation(c: char) -> bool {
    matches!(c, '-' | '–' | '—' | '_' | '.' | ':' | '#' | '(' | ')' | '[' | ']' | '\'' | '"' | '‘' | '’' | '“' | '”' | '`' | '*' | '•' | '!')
}

/// Unicode's playing cards, trumps included.
pub(super) fn is_picture(c: char) -> bool {
    ('\u{1f0a0}'..='\u{1f0f5}').contains(&c)
}

/// Which way up a card lies does not change what it is.
#[rustfmt::skip]
const WAYS_UP: [&str; 16] = [
    "reversed", "reverse", "rev", "rx", "r", "inverted", "upright", "upside", "down", "upsidedown",
    "renverse", "renversee", "inverse", "inversee", "retourne", "retournee",
];

const ARTICLES: [&str; 8] = ["the", "of", "le", "la", "les", "de", "du", "des"];

/// Whether a word of a line only says which way up a card lies.
pub(super) fn is_way_up(word: &str) -> bool {
    word.len() <= LONGEST_NAME && {
        let mut plain = plain(word);
        plain.retain(|c| !is_punctuation(c));
        WAYS_UP.contains(&plain.as_str())
    }
}

fn plain(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut plain = String::new();
    text.chars()
        .filter(|&c| !is_invisible(c))
        .for_each(|c| spell(c, &mut plain));
    plain
}

/// Lower case, without articles, accents, spaces or punctuation: "The Ten of Cups" gives "tencups".
pub(super) fn fold(text: &str) -> Option<String> {
    if text.len() > LONGEST_NAME {
        return None;
    }
    let plain = plain(text);
    let mut folded = String::with_capacity(plain.len());
    // A comma parts two cards, except in "The Tower, reversed".
    let name = plain
        .split_once(',')
        .filter(|(_, rest)| is_way_up(rest.trim()));
    let words = name
        .map_or(&plain[..], |(name, _)| name)
        .split_whitespace()
        .map(without_elision);
    for word in words.flat_map(|word| word.split(is_punctuation)) {
        // "1 7" is not 17, nor "X I" XI, nor "X 1" a joker.
        if is_number(word) && is_number(&folded) {
            return None;
        }
        if !ARTICLES.contains(&word) && !WAYS_UP.contains(&word) {
            folded.push_str(word);
        }
    }
    Some(folded)
}

/// "l'etoile" gives "etoile".
fn without_elision(word: &str) -> &str {
    let rest = word
        .trim_start_matches(is_punctuation)
        .strip_prefix(['l', 'd']);
    let rest = rest.and_then(|rest| rest.strip_prefix(['\'', '’']));
    rest.filter(|rest| rest.starts_with(char::is_alphabetic))
        .unwrap_or(word)
}

fn spell(c: char, plain: &mut String) {
    let point = c as usize;
    match c {
        '！'..='～' => plain.push(char::from((point - 0xfee0) as u8).to_ascii_lowercase()),
        'Ⅰ'..='Ⅻ' | 'ⅰ'..='ⅻ' => plain.push_str(NUMERALS[point % 16 + 1]),
        'é' | 'è' | 'ê' | 'É' | 'È' | 'Ê' => plain.push('e'),
        'â' | 'Â' => plain.push('a'),
        'œ' | 'Œ' => plain.push_str("oe"),
        // Accents that are typed apart from their letter.
        '\u{300}'..='\u{302}' => {}
        _ => plain.push(c.to_ascii_lowercase()),
    }
}

fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix('m').unwrap_or(word);
    !digits.is_empty()
        && digits
            .chars()
            .all(|c| c.is_ascii_digit() || matches!(c, 'i' | 'v' | 'x'))
}
