//! The built-in strategies, for use by type. [`Registry`](crate::Registry) has the same ones by name.
//!
//! [`Anneal`] and [`Walk`] are local searches, which find one solution at most, and [`Human`] may give up. The others all
//! find the same set of solutions. Each does the same work on every run of one version with one seed. Only [`Naive`] and
//! [`MinBox`] also keep their counters and their order of solutions from one version to the next.

mod anneal;
mod auto;
mod dlx;
mod human;
mod min_box;
mod naive;
mod propagate;
mod sat;
mod simd;
mod simd_rules;
mod walk;

pub use anneal::Anneal;
pub use auto::Auto;
pub use dlx::Dlx;
pub use human::Human;
pub use min_box::MinBox;
pub use naive::Naive;
pub(crate) use propagate::Recipe;
pub use propagate::{Branching, Inference, Propagate, ValueOrder};
pub use sat::Sat;
pub(crate) use simd::LEVEL_NAMES;
pub use simd::Simd;
#[cfg(feature = "study")]
pub(crate) use simd::instruction_set;
pub use simd_rules::SimdRules;
pub use walk::Walk;
