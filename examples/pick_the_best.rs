//! Ranks some strategies on boards of your own, and solves with the winner. Run it with `--release`.

use std::error::Error;

use ninefold::generate::Generator;
use ninefold::strategies::MinBox;
use ninefold::study::{Puzzles, Study};
use ninefold::{Registry, StrategyEntry};

fn main() -> Result<(), Box<dyn Error>> {
    let mut generator = Generator::builder(1).layout(&"3x3+x".parse()?).clues(24).build()?;
    let boards = (0..40).map(|index| generator.board(index)).collect::<Result<Vec<_>, _>>()?;

    // A strategy of your own enters by its name, as the built-in ones do.
    let mine = StrategyEntry::new("me/mine", "min-box with its flaw", || MinBox::new().original(true));
    let registry = Registry::builtin().with(mine)?;
    let results = Study::new(&registry)
        .strategies(["me/mine", "dlx", "propagate", "simd"])
        .corpus(Puzzles::boards("diagonal", boards.clone()))
        .max_guesses(20_000)
        .run()?;

    for standing in results.rankings()[0].standings() {
        let (median, guesses) =
            (standing.median().unwrap_or_default(), standing.counter("guesses").unwrap_or_default());
        println!("{:10} {median:>10.1?} {guesses:>8.1} guesses   {}", standing.name(), standing.verdict());
    }
    results.caveats().iter().for_each(|caveat| println!("{caveat}"));

    // A machine that was too busy to time anything gives no winner.
    let Some(winner) = results.winner() else { return Ok(()) };
    let solution = winner.solver(&registry)?.solve(&boards[0])?.ok_or("no solution")?;
    println!("{} solves the first:\n{solution:#}", winner.name());
    Ok(())
}
