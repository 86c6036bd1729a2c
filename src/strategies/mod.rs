//! The built-in strategies, for use by type. [`Registry`](crate::Registry) has the same ones by name.
//!
//! [`Anneal`], [`Ants`], [`Genetic`], [`MinConflicts`] and [`Walk`] are stochastic searches, which find one solution at most,
//! and [`Human`] may give up. The others all find the same set of solutions. Each does the same work on every run of one version
//! with one seed. Only [`Naive`], [`MinBox`] and [`Csp`] also keep their search from one version to the next.

mod anneal;
mod ants;
mod auto;
mod csp;
mod dlx;
mod genetic;
mod human;
mod min_box;
mod min_conflicts;
mod naive;
mod propagate;
mod sat;
mod simd;
mod simd_rules;
mod walk;

pub use anneal::Anneal;
pub use ants::Ants;
pub use auto::Auto;
pub use csp::{Consistency, Csp, ValueChoice, VariableChoice};
pub use dlx::Dlx;
pub use genetic::Genetic;
pub use human::Human;
pub use min_box::MinBox;
pub use min_conflicts::MinConflicts;
pub use naive::Naive;
pub(crate) use propagate::Recipe;
pub use propagate::{Branching, Inference, Propagate, ValueOrder};
pub use sat::{Sat, SatEncoding};
pub(crate) use simd::LEVEL_NAMES;
pub use simd::Simd;
#[cfg(feature = "study")]
pub(crate) use simd::instruction_set;
pub use simd_rules::SimdRules;
pub use walk::Walk;
