//! Layouts, boards and solutions in `serde`'s formats. Each goes through its text, and is validated when it is read.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Board, Digit, Layout, Solution};

/// An unknown field is refused, as it might be a rule.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Board", deny_unknown_fields, expecting = "a board, with a layout and a puzzle")]
struct BoardText {
    layout: Layout,
    puzzle: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Solution", deny_unknown_fields, expecting = "a solution, with a layout and a solution")]
struct SolutionText {
    layout: Layout,
    solution: String,
}

/// The text that the layout prints as, such as `"3x3+x"`. This needs the `serde` feature.
impl Serialize for Layout {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Layout {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(Error::custom)
    }
}

/// Such as `{"layout":"2x2","puzzle":".4.3.....3..2..."}`. This needs the `serde` feature.
impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        BoardText { layout: self.layout().clone(), puzzle: self.to_string_without_layout() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let BoardText { layout, puzzle } = BoardText::deserialize(deserializer)?;
        board_of(&puzzle, &layout)
    }
}

/// Such as `{"layout":"2x2","solution":"1423324143122134"}`. This needs the `serde` feature.
impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SolutionText { layout: self.layout().clone(), solution: self.to_string() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Solution {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SolutionText { layout, solution } = SolutionText::deserialize(deserializer)?;
        let board = board_of(&solution, &layout)?;
        let values = Vec::from_iter(layout.cells().iter().map(|&cell| board.given(cell).map_or(0, Digit::get)));
        Self::from_values(&layout, &values).map_err(Error::custom)
    }
}

fn board_of<E: Error>(cells: &str, layout: &Layout) -> Result<Board, E> {
    // With no figure among them, letters need the layout beside them to be taken for our own.
    let board = Board::parse(cells, layout).or_else(|error| format!("{cells}@{layout}").parse().map_err(|_| error));
    board.map_err(|error| E::custom(error.message()))
}

#[cfg(test)]
mod tests {
    use std::fmt::Debug;

    use serde::de::DeserializeOwned;
    use serde_json::{from_str, to_string};

    use super::*;
    use crate::{DigitSet, Solver};

    #[track_caller]
    fn assert_round_trips<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
        let text = to_string(value).unwrap();
        assert_eq!(from_str::<T>(&text).as_ref().map_err(ToString::to_string), Ok(value), "{text}");
    }

    #[test]
    fn the_forms_are_pinned() {
        let board: Board = ".4.3.....3..2...".parse().unwrap();
        let solution = Solver::default().solve(&board).unwrap().unwrap();
        assert_eq!(to_string(board.layout()).unwrap(), r#""2x2""#);
        assert_eq!(to_string(&board).unwrap(), r#"{"layout":"2x2","puzzle":".4.3.....3..2..."}"#);
        assert_eq!(to_string(&solution).unwrap(), r#"{"layout":"2x2","solution":"1423324143122134"}"#);
    }

    #[test]
    fn layouts_and_their_rules_survive() {
        for text in ["3x3+x", "3x2", "latin:5", "jigsaw:AAABCABBCCDBCDDD", "2x2+house:r2c2,r2c3,r3c2,r3c3", "4x4"] {
            let board = Board::empty(&text.parse().unwrap());
            assert_round_trips(board.layout());
            assert_round_trips(&board);
            assert_round_trips(&Solver::default().solve(&board).unwrap().expect(text));
        }
    }

    #[test]
    fn a_cage_survives_and_is_enforced() {
        let layout: Layout = "2x2+cage:r1c1,r1c2=3".parse().unwrap();
        assert_round_trips(&Board::empty(&layout));
        let grid = |digits| format!(r#"{{"layout":"{layout}","solution":"{digits}"}}"#);
        assert_round_trips(&from_str::<Solution>(&grid("1234341221434321")).unwrap());
        assert!(from_str::<Solution>(&grid("1423324143122134")).unwrap_err().to_string().contains("cage"));
    }

    /// A lone symbol gives the least to infer an alphabet from.
    #[test]
    fn a_lone_digit_and_pencilmarks_survive_at_every_kind_of_size() {
        for side in [2, 4, 9, 10, 16, 25, 35, 36, 64] {
            let layout = Layout::for_side(side).unwrap();
            for digit in [1, 9, 10, 16, 25, side].into_iter().filter(|&digit| digit <= side) {
                let mut values = vec![0; side * side];
                values[1] = digit as u8;
                assert_round_trips(&Board::from_values(&layout, &values).unwrap());
            }
            let mut candidates = vec![layout.digits(); side * side];
            (candidates[0], candidates[1]) = (DigitSet::EMPTY, DigitSet::from_bits(0b10));
            assert_round_trips(&Board::from_candidates(&layout, &candidates).unwrap());
        }
    }

    #[test]
    fn nothing_invalid_is_read() {
        let board = |text: &str| from_str::<Board>(text).unwrap_err().to_string();
        let solution = |text: &str| from_str::<Solution>(text).unwrap_err().to_string();
        for (error, cause) in [
            (board(r#"{"layout":"2x2+x","puzzle":"1..............1"}"#), "two 1s"),
            (board(r#"{"layout":"3x3","puzzle":"1..............2"}"#), "81"),
            (board(r#"{"layout":"3y3","puzzle":""}"#), "unknown layout"),
            (board(r#"{"puzzle":"1..............2"}"#), "missing field `layout`"),
            (board(r#"{"layout":"2x2","puzzle":"1..............2","cages":[]}"#), "unknown field `cages`"),
            (solution(r#"{"layout":"2x2","solution":"142332414312213."}"#), "r4c4 is blank"),
            (solution(r#"{"layout":"2x2+x","solution":"1423324143122134"}"#), "two 1s"),
        ] {
            assert!(error.contains(cause), "{error}");
        }
    }
}
