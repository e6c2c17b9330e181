//! Dice, shuffles and wild-card poker hands. Plain Rust: only `bindings` knows of Python.

pub mod cards;

pub mod contest;

pub mod dice;

#[cfg(unix)]
pub mod page_heap;

pub mod randomness;

mod typed;

#[cfg(feature = "python")]
mod bindings;
