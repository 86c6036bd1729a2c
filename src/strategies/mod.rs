//! The built-in strategies, for use by type. [`Registry`](crate::Registry) has the same ones by name.

mod bits;
mod catalogue;
mod dlx;
mod min_box;
mod naive;
pub(crate) mod registry;

pub use dlx::Dlx;
pub use min_box::MinBox;
pub use naive::Naive;
