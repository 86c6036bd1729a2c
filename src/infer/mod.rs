//! The inference that several engines share.

pub(crate) mod bits;
pub(crate) mod farkas;
pub(crate) mod matching;
pub(crate) mod propagators;
pub(crate) mod singles;
pub(crate) mod sinkhorn;
