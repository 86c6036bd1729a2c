//! Ratings against Sudoku Explainer's, and what stands in their place.

use ninefold::human::{RateError, Rater, Rating, Score, Technique};
use ninefold::{Board, CancelToken, Layout, Limits, SolveError, Solver, StopReason, Symmetry};

use super::explain_soundly;
use crate::support::{ESCARGOT, PUZZLE, board, rated, rated_puzzles};

#[test]
fn all_three_ratings_are_those_of_sudoku_explainer() {
    let mut rater = Rater::new();
    for (board, expected) in rated_puzzles() {
        let rated = rater.rate(&board).unwrap();
        assert_eq!([rated.score(), rated.pearl(), rated.diamond()].map(|score| score.to_string()), expected, "{board}");
    }
}

#[test]
fn the_steps_are_sound_and_give_the_same_rating() {
    let mut rater = Rater::new();
    for (board, _) in rated_puzzles().step_by(3) {
        let explanation = explain_soundly(&mut rater, &board);
        assert_eq!(explanation.rated(), rater.rate(&board).unwrap(), "{board}");
        assert_eq!(rater.hint(&board).unwrap().as_ref(), explanation.steps().first());
    }
}

#[test]
fn a_shuffled_copy_gets_the_same_steps() {
    let mut rater = Rater::new();
    let mut outline = |board: &Board| -> Vec<_> {
        rater.explain(board).unwrap().steps().iter().map(|step| (step.technique(), step.rating())).collect()
    };
    for (index, (board, _)) in (0..).zip(rated_puzzles().step_by(20).chain([(rated("8.3"), ["", "", ""])])) {
        assert_eq!(outline(&Symmetry::random(board.layout(), 1, index).apply(&board)), outline(&board), "{board}");
    }
}

#[test]
fn past_the_techniques_there_is_only_a_bound() {
    let mut rater = Rater::new().with_techniques(Technique::all().filter(|technique| !technique.is_nested()));
    let rated = rater.rate(&board(ESCARGOT)).unwrap();
    // The first nested chain rates 9.5, but a step of 10.0 has been made by then.
    assert_eq!((rated.score().to_string().as_str(), rated.hardest()), (">=10.0", None));
    assert_eq!(rated.diamond().to_string(), "1.2");

    let mut patterns = Rater::new().with_techniques(Technique::all().take_while(|&it| it != Technique::XCycle));
    assert_eq!(patterns.rate(&board(ESCARGOT)).unwrap().score().to_string(), ">=6.5");

    let rated = Rater::new().with_techniques([]).rate(&board(PUZZLE)).unwrap();
    assert_eq!([rated.score(), rated.pearl(), rated.diamond()], [Score::AtLeast(Rating::from_tenths(10)); 3]);
}

#[test]
fn a_board_without_one_solution_has_no_rating() {
    let mut rater = Rater::new();
    assert_eq!(rater.rate(&Board::empty(&Layout::classic())), Err(RateError::Multiple));
    assert_eq!(rater.hint(&board(&PUZZLE.replacen("53.", "531", 1))), Err(RateError::Unsolvable));
    let full = Board::from(&Solver::default().solve(&board(PUZZLE)).unwrap().unwrap());
    assert_eq!(rater.rate(&full).unwrap().score(), Score::Exact(Rating::from_tenths(0)));
    assert_eq!(rater.hint(&full), Ok(None));
}

#[test]
fn limits_stop_the_techniques_too() {
    let stopped = |reason| Some(RateError::Solve(SolveError::Stopped(reason)));
    assert_eq!(
        Rater::new().with_limits(Limits::new().guesses(0)).rate(&board(ESCARGOT)).err(),
        stopped(StopReason::Guesses)
    );
    // This takes no solver, and would take far longer than the limit on any machine.
    let mut rater = Rater::new().with_limits(Limits::new().time(std::time::Duration::from_millis(5)));
    assert_eq!(rater.instances(&board(ESCARGOT), Technique::DoublyNestedChain).err(), stopped(StopReason::Time));

    let token = CancelToken::new();
    token.cancel();
    assert_eq!(
        Rater::new().with_limits(Limits::new().cancel(token)).rate(&board(PUZZLE)).err(),
        stopped(StopReason::Cancelled)
    );
}

#[test]
fn mistakes_are_named_or_narrowed_down() {
    let (puzzle, played) = (board(PUZZLE), board(&PUZZLE.replacen("53.", "531", 1)));
    let mut rater = Rater::new();
    assert_eq!(format!("{:?}", rater.mistakes(&played, &puzzle).unwrap()), "[(r1c3, 4)]");
    assert_eq!(rater.mistakes(&puzzle, &puzzle).unwrap(), []);
    let suspects = rater.suspects(&played).unwrap();
    assert!(suspects.contains(&puzzle.layout().cells()[2]) && suspects.len() < 5, "{suspects:?}");
    assert!(rater.mistakes(&board(".4.3.....3..2..."), &puzzle).is_err());
}

#[test]
fn a_rating_reads_back_as_it_prints() {
    for rating in (0..=u8::MAX).map(Rating::from_tenths) {
        assert_eq!(rating.to_string().parse(), Ok(rating));
    }
    assert_eq!("7".parse(), Ok(Rating::from_tenths(70)));
    for text in ["", ".5", "4.", "4.25", "-1.0", "+1.0", "25.6", "4,2", "1e1"] {
        assert!(text.parse::<Rating>().is_err(), "{text}");
    }
}
