//! The ingredients that `propagate` can combine.

use std::str::FromStr;

use crate::SpecError;

/// Declares an option's values once, for the type, for the registry's listing and for parsing.
macro_rules! choices {
    ($(#[$meta:meta])* $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        pub(in crate::strategies) enum $name {
            $($(#[$variant_meta])* $variant,)*
        }

        impl $name {
            pub const WORDS: &[&str] = &[$($word),*];

            pub fn word(self) -> &'static str {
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
    /// How much is inferred before each choice. Each level includes the ones before it.
    Infer {
        None = "none",
        Naked = "naked",
        Singles = "singles",
        #[default]
        Locked = "locked",
        AllDiff = "alldiff",
    }
}

choices! {
    /// What to branch on.
    Branch {
        First = "first",
        MinCell = "min-cell",
        MinAny = "min-any",
        #[default]
        Wdeg = "wdeg",
    }
}

choices! {
    /// Which alternative to try first.
    Order {
        #[default]
        Rising = "rising",
        Random = "random",
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::strategies) struct Recipe {
    pub infer: Infer,
    pub branch: Branch,
    pub order: Order,
    pub seed: u64,
}
