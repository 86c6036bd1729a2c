//! The ingredients that `propagate` can combine.

use std::str::FromStr;

use crate::SpecError;

/// Declares an option's values once, for the type, for the registry's listing and for parsing.
macro_rules! choices {
    ($(#[$meta:meta])* $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_meta])* $variant,)*
        }

        impl $name {
            pub(crate) const WORDS: &[&str] = &[$($word),*];

            pub(crate) fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }
        }

        impl FromStr for $name {
            type Err = SpecError;

            fn from_str(word: &str) -> Result<Self, SpecError> {
                match word {
                    $($word => Ok(Self::$variant),)*
                    _ => Err(SpecError::new(format!("expected one of {}", Self::WORDS.join(", ")))),
                }
            }
        }
    };
}

choices! {
    /// How much [`Propagate`](super::Propagate) infers from the houses before each choice. Each level includes the ones
    /// before it.
    Inference {
        /// A placed digit leaves its houses, and no more.
        None = "none",
        /// A cell with one candidate takes it.
        Naked = "naked",
        /// A digit with one place in a house goes there.
        Singles = "singles",
        /// A digit that one house confines to its overlap with another leaves the rest of the other.
        #[default]
        Locked = "locked",
        /// A candidate stays only if each of its houses can be completed with it.
        AllDiff = "alldiff",
    }
}

impl Inference {
    pub(super) fn includes(self, lower: Self) -> bool {
        self as u8 >= lower as u8
    }
}

choices! {
    /// What [`Propagate`](super::Propagate) decides next.
    Branching {
        /// The first open cell in row order.
        First = "first",
        /// The cell with the fewest candidates.
        MinCell = "min-cell",
        /// The cell, or the digit in a house, with the fewest alternatives.
        MinAny = "min-any",
        /// The cell with the fewest candidates for each failure that it has had a part in.
        #[default]
        Wdeg = "wdeg",
    }
}

choices! {
    /// Which alternative [`Propagate`](super::Propagate) tries first.
    ValueOrder {
        /// The lowest digit, or the first place.
        #[default]
        Rising = "rising",
        /// One drawn from the seeds of the strategy and of its solver.
        Random = "random",
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipe {
    pub infer: Inference,
    pub branch: Branching,
    pub order: ValueOrder,
    pub seed: u64,
    pub derive: bool,
}

impl Default for Recipe {
    fn default() -> Self {
        let (infer, branch, order) = Default::default();
        Self { infer, branch, order, seed: 0, derive: true }
    }
}
