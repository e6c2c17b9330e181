//! Cards, and the best five of them.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod batch;
mod block;
mod deck;
mod equity;
mod error;
mod hand;
mod lookup;
mod names;
mod ranker;
mod set;
mod strength;

pub use batch::hands_in;
pub use deck::{Card, Deck, Face};
pub use equity::{Chances, Effort, Equity, MAX_HANDS, Situation};
pub use error::CardError;
pub use hand::{Hand, Played};
pub use names::{parse_card, split_cards};
pub use ranker::{MAX_CARDS, Ranker};
pub use strength::{Category, Strength};
