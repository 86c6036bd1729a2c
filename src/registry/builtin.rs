//! The table of built-in strategies, with their options and defaults.

use std::str::FromStr;

use crate::strategies::*;
use crate::{OptionValues, SpecError, StrategyEntry, StrategyOption};

pub(super) fn entries() -> Vec<StrategyEntry> {
    let local = |entry: StrategyEntry| entry.incomplete().random();
    vec![
        StrategyEntry::new("naive", "backtracking on the first empty cell, with no inference", Naive::new),
        min_box(),
        csp(),
        StrategyEntry::new("dlx", "Knuth's Algorithm X with dancing links", Dlx::new),
        propagate(),
        sat(),
        simd(),
        StrategyEntry::new("simd-rules", "propagators on sixteen subproblems at once", SimdRules::new),
        StrategyEntry::new("auto", "the fastest engine for the layout, with a safety net (the default)", Auto::new),
        local(StrategyEntry::new("walk", "tabu search for large boards with many solutions", Walk::new)),
        local(anneal()),
        local(min_conflicts()),
        local(genetic()),
        local(ants()),
        StrategyEntry::new("human", "logic alone, as a person solves, with no guess", Human::new).incomplete(),
    ]
}

/// An option that has one of a few values. The first is its default.
struct Choice<T: 'static>(&'static str, &'static str, &'static [(&'static str, T)]);

impl<T: Copy> Choice<T> {
    fn option(&self) -> StrategyOption {
        StrategyOption::new(self.0, self.2[0].0, self.1).values(self.2.iter().map(|&(word, _)| word))
    }

    fn get(&self, options: &OptionValues) -> Result<T, SpecError> {
        let chosen: String = options.get(self.0)?;
        Ok(self.2.iter().find(|&&(word, _)| word == chosen).expect("the entry allows no other").1)
    }
}

/// A number from 0 to 1.
struct Share(f64);

impl FromStr for Share {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).map(Self).ok_or("expected a number from 0 to 1")
    }
}

/// How many individuals. More would fill the memory on a large board.
struct Size(usize);

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse()
            .ok()
            .filter(|size| (1..=10_000).contains(size))
            .map(Self)
            .ok_or("expected a number from 1 to 10000")
    }
}

fn min_box() -> StrategyEntry {
    let original = StrategyOption::new("original", "false", "miss most dead ends, as the heuristic's first code does");
    StrategyEntry::with_options("min-box", "branches on the digit with the fewest places in a box", |options| {
        Ok(MinBox::new().original(options.get("original")?))
    })
    .option(original.values(["false", "true"]))
}

fn csp() -> StrategyEntry {
    use {Consistency as C, VariableChoice as V};
    const INFER: Choice<C> = Choice(
        "infer",
        "AC-3, forward checking or nothing",
        &[("mac", C::Arc), ("fc", C::ForwardChecking), ("none", C::None)],
    );
    const SELECT: Choice<V> = Choice(
        "select",
        "which cell to assign next",
        &[("mrv", V::Mrv), ("mrv-degree", V::MrvDegree), ("first", V::First)],
    );
    const ORDER: Choice<ValueChoice> =
        Choice("order", "which value to try first", &[("rising", ValueChoice::Rising), ("lcv", ValueChoice::Lcv)]);
    StrategyEntry::with_options("csp", "the textbook's backtracking, with AC-3, MRV and the like", |options| {
        Ok(Csp::new().infer(INFER.get(options)?).select(SELECT.get(options)?).order(ORDER.get(options)?))
    })
    .option(INFER.option())
    .option(SELECT.option())
    .option(ORDER.option())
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

fn sat() -> StrategyEntry {
    const ENCODING: Choice<SatEncoding> =
        Choice("encoding", "the clauses of the cells and houses", &SatEncoding::NAMED);
    StrategyEntry::with_options("sat", "clause learning, on the batsat SAT solver", |options| {
        Ok(Sat::new().encoding(ENCODING.get(options)?))
    })
    .option(ENCODING.option().late())
}

fn simd() -> StrategyEntry {
    StrategyEntry::with_options("simd", "singles and locked candidates on whole vectors of cells", |options| {
        let level: String = options.get("level")?;
        Simd::on_named_level(&level)
            .ok_or_else(|| SpecError::new(format!("simd:level={level}: this CPU lacks {level}")))
    })
    .option(StrategyOption::new("level", LEVEL_NAMES[0], "the instruction set").values(LEVEL_NAMES))
}

fn anneal() -> StrategyEntry {
    StrategyEntry::with_options("anneal", "Lewis's simulated annealing", |options| {
        let anneal = Anneal::new().cooling(options.get::<Share>("cooling")?.0);
        Ok(anneal.patience(options.get("patience")?).starts(options.get("starts")?))
    })
    .option(StrategyOption::new("cooling", "0.99", "the factor on the temperature after each chain of moves").late())
    .option(StrategyOption::new("patience", "20", "the chains without a gain before it reheats").late())
    .option(StrategyOption::new("starts", "100", "the starts before it gives up").late())
}

fn min_conflicts() -> StrategyEntry {
    StrategyEntry::with_options("min-conflicts", "Minton's repair of a full grid, one cell at a time", |options| {
        let repair = MinConflicts::new().noise(options.get::<Share>("noise")?.0);
        Ok(repair.steps(options.get("steps")?).starts(options.get("starts")?))
    })
    .option(StrategyOption::new("noise", "0.1", "the chance of a random digit"))
    .option(StrategyOption::new("steps", "1000000", "the moves before it starts again"))
    .option(StrategyOption::new("starts", "10", "the starts before it gives up"))
}

fn genetic() -> StrategyEntry {
    StrategyEntry::with_options("genetic", "a genetic algorithm on grids whose boxes are permutations", |options| {
        let (size, share) = (|name| options.get::<Size>(name), |name| options.get::<Share>(name));
        Ok((Genetic::new().population(size("population")?.0).tournament(size("tournament")?.0))
            .crossover(share("crossover")?.0)
            .mutation(share("mutation")?.0)
            .elite(options.get("elite")?)
            .patience(options.get("patience")?)
            .starts(options.get("starts")?))
    })
    .option(StrategyOption::new("population", "100", "the individuals"))
    .option(StrategyOption::new("tournament", "3", "how many are drawn for each parent"))
    .option(StrategyOption::new("crossover", "0.9", "the chance that a child has two parents"))
    .option(StrategyOption::new("mutation", "0.1", "the chance of a swap in each box"))
    .option(StrategyOption::new("elite", "2", "the fittest that live on"))
    .option(StrategyOption::new("patience", "100", "the generations without a gain before it starts again"))
    .option(StrategyOption::new("starts", "100", "the starts before it gives up"))
}

fn ants() -> StrategyEntry {
    StrategyEntry::with_options("ants", "Lloyd and Amos's ant colony, with singles", |options| {
        let share = |name| options.get::<Share>(name).map(|share| share.0);
        Ok((Ants::new().ants(options.get::<Size>("ants")?.0).q0(share("q0")?).xi(share("xi")?).rho(share("rho")?))
            .evaporation(share("evaporation")?)
            .iterations(options.get("iterations")?))
    })
    .option(StrategyOption::new("ants", "10", "the size of the colony"))
    .option(StrategyOption::new("q0", "0.9", "the chance of a draw by pheromone, and not of the greedy choice"))
    .option(StrategyOption::new("xi", "0.1", "the rate of the local update"))
    .option(StrategyOption::new("rho", "0.9", "the rate of the global update"))
    .option(StrategyOption::new("evaporation", "0.005", "the share of the best value lost in each iteration"))
    .option(StrategyOption::new("iterations", "20000", "the iterations before it gives up"))
}
