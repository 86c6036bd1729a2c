//! The built-in strategies, for use by type. [`Registry`](crate::Registry) has the same ones by name.
//!
//! [`Anneal`] and [`Walk`] are local searches, which find one solution at most, and [`Human`] may give up. The others all find the same set of
//! solutions. Each does the same work on every run of one version with one seed. Only [`Naive`] and [`MinBox`] also
//! keep their counters and their order of solutions from one version to the next.

mod anneal;
mod auto;
mod bits;
mod catalogue;
mod dlx;
mod filters;
mod min_box;
mod naive;
mod propagate;
pub(crate) mod registry;
mod resumable;
mod sat;
mod shares;
mod simd;
mod walk;

pub use crate::human::strategy::Human;
pub use anneal::Anneal;
pub use auto::Auto;
pub use dlx::Dlx;
pub use min_box::MinBox;
pub use naive::Naive;
pub use propagate::{Branching, Inference, Propagate, ValueOrder};
pub use sat::Sat;
pub use simd::Simd;
#[cfg(feature = "cli")]
pub(crate) use simd::instruction_set;
pub use walk::Walk;
