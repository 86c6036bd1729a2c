//! The answer in a text, as language models and programs set it out.

use ninefold::dataset::{Answer, Grader, Mark};
use ninefold::{Board, Layout, Solver};

use crate::support::{PUZZLE, SOLUTION, board};

type Rows = [Vec<String>];

fn rows(cells: impl IntoIterator<Item = impl ToString>) -> Vec<Vec<String>> {
    let cells = Vec::from_iter(cells.into_iter().map(|cell| cell.to_string()));
    cells.chunks(cells.len().isqrt()).map(<[_]>::to_vec).collect()
}

/// Each row in `pattern`, where `@` stands for its cells and `#` for its number.
fn lines(rows: &Rows, pattern: &str, between: &str) -> String {
    let line = |(index, row): (usize, &Vec<String>)| {
        pattern.replace('#', &(index + 1).to_string()).replace('@', &row.join(between))
    };
    rows.iter().enumerate().map(line).collect()
}

fn bands(rows: &Rows, between_boxes: &str, between_bands: &str) -> String {
    let size = rows.len().isqrt();
    let row =
        |row: &Vec<String>| Vec::from_iter(row.chunks(size).map(|part| part.join(" "))).join(between_boxes) + "\n";
    Vec::from_iter(rows.chunks(size).map(|band| String::from_iter(band.iter().map(row)))).join(between_bands)
}

fn set_outs(rows: &Rows) -> Vec<String> {
    let (side, all) = (rows.len(), rows.concat());
    let numbers = |mark: &str| Vec::from_iter((1..=side).map(|number| format!("{mark}{number}"))).join(" | ");
    let rule = "|:-:".repeat(side) + "|\n";
    let patterns = [
        ("@\n", " "),
        ("@\r\n", ", "),
        ("@\n\n", "\t"),
        ("@\n", "、"),
        ("@\\n", " "),
        ("| @ |\n", " | "),
        ("| **@** |\n", "** | **"),
        ("│ @ │\n├───┼───┤\n", " │ "),
        ("Row #: @\n", " "),
        ("Row #: @. ", " "),
        ("- **Row #:** @ ✓\n", ", "),
        ("**Row #**\n@\n\n", " "),
        ("Row # - @\n", " "),
        ("R# = [@]\n", ","),
        ("#. @\n", " "),
        ("#) @\n", " "),
        ("# | @\n", " "),
        ("* @\n", " "),
        ("> @\n", " "),
        ("@   (row #)\n", " "),
        ("[@],  // row #\n", ", "),
        ("(@), ", ", "),
        ("\"#\": [\"@\"], ", "\", \""),
        (" [@.]\n", ". "),
        ("@.0\n", ".0,"),
        ("<tr><td>@</td></tr>", "</td><td class=\"c1\">"),
        ("@ \\\\[2pt] \\hline\n", " & "),
        ("\\textcolor{blue}{@}\\\\", "}&\\mathbf{"),
        ("\x1b[1;32m@\x1b[0m\n", " "),
    ];
    let mut texts = Vec::from_iter(patterns.map(|(pattern, between)| lines(rows, pattern, between)));
    texts.extend([
        all.join(" "),
        format!("[{}].", all.join(", ")),
        String::from_iter(all.chunks(side + 3).map(|part| part.join(" ") + "\n")),
        bands(rows, " | ", "------+-------+------\n"),
        bands(rows, "  ", "\n"),
        format!("| {} |\n{rule}{}", numbers(""), lines(rows, "| @ |\n", " | ")),
        format!("|  | {} |\n{rule}{}", numbers(""), lines(rows, "| **#** | @ |\n", " | ")),
        format!("|  | {} |\n{rule}{}", numbers("C"), lines(rows, "| Row # | @ |\n", " | ")),
        format!("$$\\begin{{array}}{{|*{{{side}}}{{c|}}}}\n{}\\end{{array}}$$", lines(rows, "@ \\\\\n", " & ")),
        format!("\\begin{{bmatrix}}{}\\end{{bmatrix}}", lines(rows, "@\\\\", "&")),
    ]);
    if all.iter().all(|cell| cell.len() == 1) {
        texts.extend([
            all.concat(),
            all.concat() + ".",
            lines(rows, "@\n", ""),
            lines(rows, "@/", ""),
            lines(rows, "@\n", "-"),
        ]);
    }
    texts
}

/// `@` stands for the answer, `%` for another grid, and `^` for the puzzle.
const WRAPPINGS: [&str; 16] = [
    "@",
    "Here is the 9x9 grid, after 3 passes:\n@\nEach row has 1 2 3 4 5 6 7 8 9, as it must.",
    "The answer is: @<|im_end|>",
    "答案是@。",
    "<think><answer>%</answer></think>\n@",
    "```text\n@\n```",
    "<think>\n^\nso\n%\n</think>\n\n@",
    "First try:\n%\nThat repeats a digit. Corrected:\n@",
    "@\nThat solves the puzzle\n^",
    "<answer>@</answer> and not\n%",
    "<ANSWER>%</ANSWER> No. <Final_Answer>\n@\n</Final_Answer>",
    "I shall use <answer>...</answer> tags.\n<answer>@",
    "I shall use <answer></answer> tags.\nOr not:\n@",
    "\\boxed{%} was a slip: \\[ \\boxed{\\text{@}} \\] and not\n%",
    "r1c1 is \\boxed{5}, so:\n@",
    "{\"thoughts\": \"1, 2, 3\", \"solution\": \"@\"}",
];

fn assert_found_in_every_form(puzzle: &Board, right: &Rows) {
    let mut wrong = right.to_vec();
    wrong[0].swap(0, 1);
    let echo = lines(
        &rows(puzzle.values().unwrap().iter().map(|&value| if value == 0 { "_".into() } else { value.to_string() })),
        "@\n",
        " ",
    );
    for (right, wrong) in set_outs(right).iter().zip(&set_outs(&wrong)) {
        for wrapping in WRAPPINGS {
            let text =
                |answer: &str, other: &str| wrapping.replace('^', &echo).replace('%', other).replace('@', answer);
            let (good, bad) = (text(right, wrong), text(wrong, right));
            assert_eq!(Answer::text(&good).mark(puzzle), Mark::Correct, "{good}");
            let grade = Grader::new().grade(puzzle, Answer::text(&bad));
            assert_eq!(grade.cells.map(|cells| cells.all - cells.right), Some(2), "{bad}");
        }
    }
}

#[test]
fn the_last_answer_is_found_however_it_is_set_out() {
    assert_found_in_every_form(&board(PUZZLE), &rows(SOLUTION.chars()));
    for side in [4, 16] {
        let layout = Layout::for_side(side).unwrap();
        let solution = Solver::default().solve(&Board::empty(&layout)).unwrap().unwrap();
        let values = Vec::from_iter(solution.digits().iter().rev().map(|digit| digit.get()));
        let givens = Vec::from_iter(values.iter().enumerate().map(|(cell, value)| value * u8::from(cell % 7 != 0)));
        assert_found_in_every_form(&Board::from_values(&layout, &givens).unwrap(), &rows(values));
    }
}

#[test]
fn the_samples_get_their_grades() {
    for line in include_str!("../data/model-text.jsonl").lines() {
        let sample: serde_json::Value = serde_json::from_str(line).unwrap();
        let [puzzle, response, grade] = ["puzzle", "response", "grade"].map(|name| sample[name].as_str().unwrap());
        assert_eq!(Answer::text(response).mark(&board(puzzle)).to_string(), grade, "{response}");
    }
}

#[test]
fn a_check_of_the_answer_is_no_new_answer() {
    let (puzzle, grid) = (board(PUZZLE), rows(SOLUTION.chars()));
    let listed = |place: fn(usize, usize) -> (usize, usize)| {
        rows((0..81).map(|cell| place(cell / 9, cell % 9)).map(|(row, column)| &grid[row][column]))
    };
    let (columns, boxes) = (listed(|a, b| (b, a)), listed(|a, b| (a / 3 * 3 + b / 3, a % 3 * 3 + b % 3)));
    let answer = lines(&grid, "@\n", " ");
    for check in
        [lines(&columns, "Column #: @\n", ","), lines(&boxes, "Box #: @\n", " "), "Row: 1,2,3,4,5,6,7,8,9\n".repeat(9)]
    {
        assert_eq!(
            Answer::text(&format!("{answer}\nNow to check it.\n{check}")).mark(&puzzle),
            Mark::Correct,
            "{check}"
        );
    }
    let turned = format!("{answer}\nOr rather this one.\n{}", lines(&columns, "@\n", " "));
    assert_eq!(Answer::text(&turned).mark(&puzzle), Mark::Wrong);
}

#[test]
fn no_grid_is_picked_out_of_too_many_cells() {
    let (puzzle, spaced) = (board(PUZZLE), lines(&rows(SOLUTION.chars()), "@\n", " "));
    let faulty = [
        format!("1{SOLUTION}"),
        format!("{SOLUTION}1"),
        format!("5 {spaced}"),
        format!("{spaced}{}", &spaced[..18]),
        SOLUTION[1..].into(),
    ];
    for cells in faulty {
        let grade = |text: &str| Grader::new().grade(&puzzle, Answer::text(text));
        for bare in [grade(&cells), grade(&format!("{SOLUTION} <answer>{cells}</answer>"))] {
            assert!(bare.mark == Mark::Wrong && bare.reason.unwrap().contains("cells, not 81"), "{cells}");
        }
        let in_prose = grade(&format!("My best attempt is this:\n{cells}"));
        assert_eq!((in_prose.mark, in_prose.reason.unwrap()), (Mark::Missing, "the text has no 9x9 grid".into()));
    }
    let withdrawn = Grader::new().grade(&puzzle, Answer::text(&format!("{SOLUTION} <answer>I cannot say</answer>")));
    assert_eq!(withdrawn.reason.unwrap(), "the last answer tag has no 9x9 grid");
}

#[test]
fn what_a_spreadsheet_left_is_not_graded() {
    for rounded in ["5.34679E+80", "5,34679E+80", " 5.346789126721953e+80", &format!("{:0<81}", &SOLUTION[..15])] {
        let grade = Grader::new().grade(&board(PUZZLE), Answer::text(rounded));
        assert_eq!((grade.mark, grade.cells), (Mark::Unreadable, None));
        assert!(grade.reason.unwrap().starts_with("a spreadsheet has destroyed this answer"));
    }
}

/// Work that grew with the square of these would take hours.
#[test]
fn long_texts_of_any_kind_are_got_through() {
    let pieces = [
        "<answer>",
        "</answer>",
        "<",
        "[",
        "\\boxed{",
        "}",
        "\\begin{",
        "\\\\ ",
        "\r ",
        "1 ",
        "1 2 3 4 5 6 7 8 9\n",
        "a: ",
        " ",
        "\n",
        "é",
        ",",
    ];
    for piece in pieces {
        let text = format!("1{}\nSo, at last:\n<answer>{SOLUTION}</answer>", piece.repeat(300_000 / piece.len()));
        assert_eq!(Answer::text(&text).mark(&board(PUZZLE)), Mark::Correct);
        assert_ne!(Answer::text(&text[..text.len() - 20]).mark(&board(PUZZLE)), Mark::Correct);
    }
}
