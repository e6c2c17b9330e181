//! Cards for Python, as ids. `taleloom.cards` turns them into objects.

use pyo3::create_exception;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::cards::{self, Card, Deck, Effort, Face, Situation, Strength};

create_exception!(
    taleloom.cards,
    CardError,
    PyValueError,
    "Cards were refused. `code` says why."
);

impl From<cards::CardError> for PyErr {
    #[cold]
    fn from(error: cards::CardError) -> Self {
        let raised = CardError::new_err(error.to_string());
        Python::attach(|py| raised.value(py).setattr("code", error.code()))
            .err()
            .unwrap_or(raised)
    }
}

/// Lossy, so that a lone surrogate makes an unknown name and not an encoding error.
fn deck_named(name: &Bound<'_, PyString>) -> PyResult<Deck> {
    Ok(Deck::named(&name.to_string_lossy())?)
}

/// Code, name, suit, rank and a Major's number.
type CardRow = (String, String, Option<String>, Option<char>, Option<u8>);
/// Strength, category, deciding ranks, description, and each card with what it stands for.
type HandRow = (Strength, u8, String, String, Vec<(Card, Option<Card>)>);

/// Hands, board, cards to come and dead cards.
type SituationRow = (Vec<Vec<Option<Card>>>, Vec<Card>, usize, Vec<Card>);
/// Each hand's win, tie and share; whether exact; deals played; error.
type EquityRow = (Vec<(f64, f64, f64)>, bool, u64, f64);

#[pyfunction]
fn deck_cards(deck: &Bound<'_, PyString>) -> PyResult<Vec<CardRow>> {
    let deck = deck_named(deck)?;
    let row = |card| {
        let (suit, rank, number) = match deck.face(card) {
            Face::Suited { suit, rank } => (
                Some(deck.suit_name(suit).to_lowercase()),
                Some(deck.rank_code(rank)),
                None,
            ),
            Face::Major(number) => (None, None, Some(number)),
            Face::Joker(_) => (None, None, None),
        };
        (deck.code(card), deck.card_name(card), suit, rank, number)
    };
    Ok((0..deck.size()).map(row).collect())
}

#[pyfunction]
fn parse_card(text: &Bound<'_, PyString>, deck: &Bound<'_, PyString>) -> PyResult<Card> {
    Ok(cards::parse_card(
        &text.to_string_lossy(),
        deck_named(deck)?,
    )?)
}

#[pyfunction]
fn split_cards(
    line: &Bound<'_, PyString>,
    deck: &Bound<'_, PyString>,
    most: usize,
) -> PyResult<Vec<String>> {
    Ok(
        cards::split_cards(&line.to_string_lossy(), deck_named(deck)?)
            .take(most)
            .collect(),
    )
}

#[pyclass(frozen, subclass, module = "taleloom._core")]
struct Ranker(cards::Ranker);

#[pymethods]
impl Ranker {
    #[new]
    fn new(deck: &Bound<'_, PyString>, wild: &[u8]) -> PyResult<Self> {
        Ok(Self(cards::Ranker::new(deck_named(deck)?, wild)?))
    }

    /// The strength of the cards that `encode` gave these ids for. Greater wins and equal ties.
    #[pyo3(signature = (ids, /))]
    fn strength(&self, ids: &Bound<'_, PyAny>) -> PyResult<Strength> {
        Ok(match ids.cast::<PyBytes>() {
            Ok(bytes) => self.0.strength(bytes.as_bytes())?,
            Err(_) => self.0.strength(&ids.extract::<Vec<Card>>()?)?,
        })
    }

    fn _strengths<'py>(
        &self,
        py: Python<'py>,
        ids: &[u8],
        size: usize,
    ) -> PyResult<Bound<'py, PyBytes>> {
        PyBytes::new_with(
            py,
            cards::hands_in(ids, size)? * size_of::<Strength>(),
            |bytes| {
                let mut rest = bytes;
                let mut write = |strengths: &[Strength]| {
                    let places;
                    (places, rest) = std::mem::take(&mut rest).split_at_mut(size_of_val(strengths));
                    for (place, strength) in places
                        .chunks_exact_mut(size_of::<Strength>())
                        .zip(strengths)
                    {
                        place.copy_from_slice(&strength.to_ne_bytes());
                    }
                };
                Ok(py.detach(|| self.0.stream_strengths(ids, size, &mut write))?)
            },
        )
    }

    fn _equity(
        &self,
        py: Python<'_>,
        situation: SituationRow,
        effort: (u64, Option<u64>, u64, usize),
    ) -> PyResult<EquityRow> {
        let (hands, board, to_come, dead) = situation;
        let situation = Situation {
            hands,
            board,
            to_come,
            dead,
        };
        let (max_work, samples, seed, max_threads) = effort;
        let equity = py.detach(|| {
            self.0.equity(
                &situation,
                Effort {
                    max_work,
                    samples,
                    seed,
                    max_threads,
                },
            )
        })?;
        let hands = equity
            .hands
            .iter()
            .map(|hand| (hand.win, hand.tie, hand.share))
            .collect();
        Ok((hands, equity.exact, equity.deals, equity.error))
    }

    fn _best(&self, ids: &[u8]) -> PyResult<HandRow> {
        let hand = self.0.best(ids)?;
        let ranks = hand
            .ranks
            .iter()
            .map(|&rank| self.0.deck().rank_code(rank))
            .collect();
        let played = hand
            .cards
            .iter()
            .map(|played| (played.card, played.stands_for))
            .collect();
        Ok((
            hand.strength,
            hand.category as u8,
            ranks,
            hand.description,
            played,
        ))
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("CardError", module.py().get_type::<CardError>())?;
    module.add("MAX_CARDS", cards::MAX_CARDS)?;
    module.add("MAX_HANDS", cards::MAX_HANDS)?;
    module.add_class::<Ranker>()?;
    module.add_function(wrap_pyfunction!(deck_cards, module)?)?;
    module.add_function(wrap_pyfunction!(parse_card, module)?)?;
    module.add_function(wrap_pyfunction!(split_cards, module)?)
}
