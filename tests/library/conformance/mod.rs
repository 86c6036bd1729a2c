//! The conformance kit passes every built-in strategy, and catches faults planted on purpose.

mod builtin;
mod incomplete;
mod planted;
