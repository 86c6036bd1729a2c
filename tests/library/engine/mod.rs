//! The model, the solver and the built-in strategies.

mod answers;
mod corpora;
mod houses;
mod layouts;
mod limits;
mod local;
mod registry;
mod rules;
mod stalls;
mod tables;
mod textbook;
mod threads;
mod transcript;

const ALL: [&str; 9] = ["naive", "min-box", "min-box:original=true", "csp", "dlx", "propagate", "sat", "simd", "auto"];
