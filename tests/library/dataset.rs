//! Grades and classes.

use ninefold::dataset::{Answer, Classes, Grader, Mark, Tally};

use crate::support::{OTHER, PUZZLE, SMALL, SMALL_SOLUTION, SOLUTION, UNSOLVABLE, board, disguised};

#[test]
fn a_grade_has_a_mark_a_reason_and_its_cells() {
    let (puzzle, mut grader, mut tally) = (board(PUZZLE), Grader::new(), Tally::default());
    let one_slip = SOLUTION.replacen('4', "1", 1);
    for (text, mark, right) in
        [(SOLUTION, Mark::Correct, 81), (&one_slip, Mark::Wrong, 80), (PUZZLE, Mark::Wrong, 30), ("", Mark::Missing, 0)]
    {
        let grade = grader.grade(&puzzle, Answer::text(text));
        assert_eq!((grade.mark, grade.cells.unwrap().right, grade.reason.is_none()), (mark, right, right == 81));
        assert_eq!(Answer::text(text).mark(&puzzle), mark);
        tally.add(&grade);
    }
    assert_eq!((tally.correct, tally.wrong, tally.missing, tally.cells.blanks_right), (1, 2, 1, 51 + 50));
    assert!(tally.to_string().starts_with("puzzles: 1 of 4 correct (25.00%), 2 wrong, 1 missing\n"), "{tally}");
}

#[test]
fn values_of_any_number_and_size_are_graded() {
    let values = Vec::from_iter(SMALL_SOLUTION.bytes().map(|digit| digit - b'0'));
    assert_eq!(Answer::values(&values).mark(&board(SMALL)), Mark::Correct);
    for wrong in [&values[..15], &[255; 16], &[0; 16], &[1; 81]] {
        assert_eq!(Grader::new().grade(&board(SMALL), Answer::values(wrong)).mark, Mark::Wrong);
    }
    assert_eq!(Grader::new().grade(&board(UNSOLVABLE), Answer::text(SOLUTION)).cells, None);
}

#[test]
fn a_class_is_known_in_any_disguise() {
    let mut classes = Classes::new();
    let boards = [board(PUZZLE), board(OTHER), disguised(OTHER, 1), board(SMALL), disguised(PUZZLE, 2)];
    assert_eq!(boards.map(|board| classes.insert(&board).unwrap()), [true, true, false, true, false]);
    assert_eq!([disguised(SMALL, 3), board(SOLUTION)].map(|board| classes.contains(&board).unwrap()), [true, false]);
    assert_eq!(classes.len(), 3);
    assert!(classes.insert(&board("................@2x2+x")).is_err());
}
