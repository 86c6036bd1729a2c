//! The table of built-in strategies, with their options and defaults.

use crate::strategies::*;
use crate::{SpecError, StrategyEntry, StrategyOption};

pub(super) fn entries() -> Vec<StrategyEntry> {
    vec![
        StrategyEntry::new("naive", "backtracking on the first empty cell, with no inference", Naive::new),
        min_box(),
        StrategyEntry::new("dlx", "Knuth's Algorithm X with dancing links", Dlx::new),
        propagate(),
        StrategyEntry::new("sat", "clause learning, on the batsat SAT solver", Sat::new),
        simd(),
        StrategyEntry::new("simd-rules", "propagators on sixteen subproblems at once", SimdRules::new),
        StrategyEntry::new("auto", "the fastest engine for the layout, with a safety net (the default)", Auto::new),
        StrategyEntry::new("walk", "local search for large boards with many solutions", Walk::new)
            .incomplete()
            .random(),
        StrategyEntry::new("anneal", "Lewis's simulated annealing", Anneal::new).incomplete().random(),
        StrategyEntry::new("human", "logic alone, as a person solves, with no guess", Human::new).incomplete(),
    ]
}

fn min_box() -> StrategyEntry {
    let original = StrategyOption::new("original", "false", "miss most dead ends, as the heuristic's first code does");
    StrategyEntry::with_options("min-box", "branches on the digit with the fewest places in a box", |options| {
        Ok(MinBox::new().original(options.get("original")?))
    })
    .option(original.values(["false", "true"]))
}

fn propagate() -> StrategyEntry {
    let choice = |name, default: &str, help, words: &[&str]| {
        StrategyOption::new(name, default, help).values(words.iter().copied())
    };
    let (default, derive) = (Recipe::default(), "add the constraints that follow from a layout's rules");
    StrategyEntry::with_options("propagate", "inference and branching, with each ingredient an option", |options| {
        Ok(Propagate::with_recipe(Recipe {
            infer: options.get("infer")?,
            branch: options.get("branch")?,
            order: options.get("order")?,
            seed: options.get("seed")?,
            derive: options.get("derive")?,
        }))
    })
    .option(choice("infer", default.infer.word(), "how much is inferred before each choice", Inference::WORDS))
    .option(choice("branch", default.branch.word(), "what to decide next", Branching::WORDS))
    .option(
        choice("order", default.order.word(), "which alternative to try first", ValueOrder::WORDS).random_if("random"),
    )
    .option(StrategyOption::new("seed", default.seed.to_string(), "added to the search's seed, for order=random"))
    .option(choice("derive", &default.derive.to_string(), derive, &["true", "false"]).late())
}

fn simd() -> StrategyEntry {
    StrategyEntry::with_options("simd", "singles and locked candidates on whole vectors of cells", |options| {
        let level: String = options.get("level")?;
        Simd::on_named_level(&level)
            .ok_or_else(|| SpecError::new(format!("simd:level={level}: this CPU lacks {level}")))
    })
    .option(StrategyOption::new("level", LEVEL_NAMES[0], "the instruction set").values(LEVEL_NAMES))
}
