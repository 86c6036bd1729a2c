//! Keeping rules from a program that has not said that it obeys them.

use super::{Entrant, Outcome, Turn};
use crate::Board;
use crate::study::Status;
use crate::study::error::Result;

const REFUSAL: &str = "the puzzle has rules beyond houses, and its [[external]] table does not say `rules = true`";

pub(super) struct HousesOnly(pub Box<dyn Entrant>);

impl Entrant for HousesOnly {
    fn run(&mut self, turn: Turn<'_>) -> Result<Vec<Outcome>> {
        let has_rules = |board: &Board| board.layout().has_rules();
        let alike = turn.boards.iter().take_while(|board| has_rules(board) == has_rules(&turn.boards[0])).count();
        if has_rules(&turn.boards[0]) {
            return Ok(vec![Outcome::failed(Status::Unsupported, REFUSAL); alike]);
        }
        let warm_up = Vec::from_iter(turn.warm_up.iter().filter(|board| !has_rules(board)).cloned());
        self.0.run(Turn { boards: &turn.boards[..alike], warm_up: &warm_up, ..turn })
    }
}
