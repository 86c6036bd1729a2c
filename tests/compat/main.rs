//! The promises of `docs/compatibility.md`, as each release made them.
//!
//! If something here fails, the change has broken someone's program or data. A program's pin may change only with an
//! upgrade step in `CHANGELOG.md`, and stored data never.

#[cfg(feature = "cli")]
#[path = "../support/mod.rs"]
mod support;
#[cfg(feature = "cli")]
mod transcript;

mod v0_1 {
    #[cfg(feature = "cli")]
    mod commands;
    mod library;
}

mod v0_2 {
    #[cfg(feature = "cli")]
    mod commands;
    mod library;
    mod rules;
}

mod v0_3 {
    #[cfg(feature = "cli")]
    mod commands;
    mod library;
}
