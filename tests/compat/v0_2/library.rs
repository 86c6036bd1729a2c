//! Small programs against the public API.

use std::error::Error;

use ninefold::analysis::{Analysis, Solutions};
use ninefold::canonical::{Canonical, CanonicalError};
use ninefold::format::Alphabet;
use ninefold::generate::{Corpus, Difficulty, Generator, Kind};
use ninefold::human::{
    Explanation, Link, ParseRatingError, ParseTechniqueError, RateError, Rated, Rater, Rating, Score, Step, Technique,
};
use ninefold::strategies::{Anneal, Human, Walk};
use ninefold::{Board, Cell, Digit, DigitSet, Layout, Limits, Solution, SolveError, Solver, StopReason, Uniqueness};

type Outcome = Result<(), Box<dyn Error>>;

const UNIQUE: &str = ".4.3.....3..2...";
const SIX_SOLUTIONS: &str = ".4.......3..2...";
const SOLUTION: &str = "1423324143122134";

#[test]
fn ratings_and_techniques() -> Outcome {
    let rating: Rating = "4.2".parse()?;
    assert_eq!((rating, rating.tenths(), rating.to_string().as_str()), (Rating::from_tenths(42), 42, "4.2"));
    assert!(Rating::default() < rating && matches!("hard".parse::<Rating>(), Err(ParseRatingError { .. })));
    let bound = Score::AtLeast(rating);
    assert_eq!((bound.rating(), bound.is_exact(), bound.to_string().as_str()), (rating, false, ">=4.2"));

    let technique: Technique = "XY wing".parse()?;
    assert_eq!((technique, technique.name(), technique.lowest_rating()), (Technique::XyWing, "xy-wing", rating));
    assert!(Technique::Bug.assumes_uniqueness() && Technique::NestedChain.is_nested());
    assert!(matches!("luck".parse::<Technique>(), Err(ParseTechniqueError { .. })));
    for line in include_str!("techniques.txt").lines() {
        let is_it = |technique: Technique| format!("{technique:?} {technique} {}", technique.lowest_rating()) == line;
        assert!(Technique::all().any(is_it), "{line}");
    }
    Ok(())
}

#[test]
fn rating_explaining_and_hinting() -> Outcome {
    let board: Board = UNIQUE.parse()?;
    let solution = Solver::default().solve(&board)?.ok_or("no solution")?;
    let mut rater = Rater::new().with_techniques(Technique::all()).with_limits(Limits::new().guesses(1000));
    let rated: Rated = rater.rate(&board)?;
    assert_eq!([rated.score(), rated.pearl(), rated.diamond()], [Score::Exact(Rating::from_tenths(12)); 3]);
    assert_eq!(rated.hardest(), Some(Technique::HiddenSingle));

    let explanation: Explanation = rater.explain(&board)?;
    assert_eq!((explanation.is_solved(), explanation.rated(), explanation.steps().len()), (true, rated, 12));
    let hint: Step = rater.hint(&board)?.ok_or("stuck")?;
    let (cell, digit): (Cell, Digit) = hint.placement().ok_or("no placement")?;
    assert_eq!((hint.technique(), hint.rating(), solution[cell]), (Technique::HiddenSingle, "1.2".parse()?, digit));
    assert_eq!((hint.cells(), hint.digits(), hint.removals()), (vec![cell], DigitSet::from(digit), &[][..]));
    assert!(hint.houses().any(|house| house.cells().contains(&cell)) && hint.chains().len() == 0);
    assert_eq!(hint.sentence(&Alphabet::STANDARD), hint.to_string());

    let hard = &Corpus::named("hard").ok_or("no corpus")?.boards()[0];
    let steps: Vec<Step> = rater.instances(hard, Technique::DynamicChain)?;
    let link: &Link = &steps[0].chains().next().ok_or("no chain")?[0];
    assert!(link.causes().is_empty() && hard.candidates(link.cell()).contains(link.digit()));
    let _: bool = link.holds();

    let played: Board = "24.3.....3......".parse()?;
    let corner = board.layout().cells()[0];
    assert_eq!(rater.mistakes(&played, &board)?, [(corner, Digit::MIN)]);
    let spoilt: Board = "12....3.....3...".parse()?;
    assert!(rater.suspects(&spoilt)?.contains(&board.layout().cells()[6]));
    assert_eq!(Rater::default().rate(&spoilt), Err(RateError::Unsolvable));
    assert_eq!(rater.rate(&SIX_SOLUTIONS.parse()?), Err(RateError::Multiple));
    let stopped = Rater::new().with_limits(Limits::new().guesses(0)).rate(&Board::empty(&Layout::classic()));
    assert_eq!(stopped, Err(RateError::Solve(SolveError::Stopped(StopReason::Guesses))));
    Ok(())
}

#[test]
fn canonical_forms() -> Outcome {
    let board: Board = SOLUTION.parse()?;
    let canonical = Canonical::of(&board)?;
    assert_eq!((canonical.board().to_string().as_str(), canonical.automorphisms()), ("1234341223414123", 16));
    assert_eq!(canonical.symmetry().apply(&board), canonical.clone().into_board());

    let latin = Layout::latin(4)?;
    assert_eq!(Canonical::of(&Board::empty(&latin)).err(), Some(CanonicalError::Layout(latin)));
    let marked = Board::from_candidates(board.layout(), &[DigitSet::from_bits(0b11); 16])?;
    assert_eq!(Canonical::of(&marked).err(), Some(CanonicalError::Pencilmarks));
    Ok(())
}

#[test]
fn following_a_symmetry() -> Outcome {
    let board: Board = UNIQUE.parse()?;
    let symmetry = Canonical::of(&board)?.symmetry().clone();
    let image = symmetry.apply(&board);
    assert_eq!(symmetry.inverse().apply(&image), board);
    for (cell, digit) in board.givens() {
        assert_eq!(image.given(symmetry.apply_to_cell(cell)), Some(symmetry.apply_to_digit(digit)));
    }
    Ok(())
}

#[test]
fn values_cross_threads() {
    fn is_shared<T: Send + Sync + 'static>() {}
    fn is_sent<T: Send>() {}
    is_shared::<(Analysis, Canonical, CanonicalError, Explanation, RateError, Rated, Step, ninefold::Rule)>();
    is_sent::<(Rater, Anneal, Human, Walk)>();
}

#[test]
fn analysis_and_every_solution() -> Outcome {
    let mut solver = Solver::default();
    let solutions: Solutions<'_> = solver.solutions(&SIX_SOLUTIONS.parse()?);
    assert_eq!(solutions.collect::<Result<Vec<Solution>, SolveError>>()?.len(), 6);

    let board: Board = "14.3.....3..2...".parse()?;
    let (analysis, corner): (Analysis, Cell) = (solver.analyse(&board)?, board.layout().cells()[0]);
    assert!(matches!(analysis.uniqueness(), Uniqueness::Unique(only) if only.to_string() == SOLUTION));
    assert_eq!(analysis.digits(corner), DigitSet::from(Digit::MIN));
    assert!(analysis.removable_givens().is_some_and(|givens| givens.contains(&corner)));
    Ok(())
}

#[test]
fn incomplete_strategies() -> Outcome {
    let board: Board = UNIQUE.parse()?;
    let found = [
        Solver::new(Human::new()).solve(&board)?,
        Solver::new(Walk::new()).with_seed(1).solve(&board)?,
        Solver::new(Anneal::new()).with_seed(1).solve(&board)?,
    ];
    assert!(found.iter().all(|found| found.as_ref().is_some_and(|solution| solution.to_string() == SOLUTION)));
    Ok(())
}

#[test]
fn generating_by_rating_and_with_cages() -> Outcome {
    let rating: Rating = "2.6".parse()?;
    let board = Generator::builder(1).rating(rating..=rating).build()?.board(0)?;
    assert_eq!(Rater::new().rate(&board)?.score(), Score::Exact(rating));

    let killer = Generator::builder(7).kind(Kind::Killer).build()?.board(0)?;
    assert_eq!(killer, Corpus::named("killer").ok_or("no corpus")?.boards()[0]);
    assert!(Corpus::all().iter().any(|corpus| corpus.name() == "killer"));
    assert_eq!(Difficulty::of(&killer), Difficulty::Ungraded);
    assert_eq!(Canonical::of(&killer).err(), Some(CanonicalError::Rules));
    Ok(())
}
