//! Puzzles that anyone can make again from a seed, and the built-in corpora.

mod corpus;

pub use corpus::Corpus;
