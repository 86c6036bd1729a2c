//! Strategies that give up or refuse, honestly and otherwise.

use std::sync::atomic::{AtomicU64, Ordering};

use ninefold::{Board, Halt, Layout, Search, Solver, Strategy, conformance};

type Script = fn(&Board, &mut Search<'_>) -> Result<(), Halt>;

struct Scripted(Script);

impl Strategy for Scripted {
    fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
        self.0(board, search)
    }
}

fn report_one(board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
    let first = Solver::default().solve(board).unwrap();
    first.into_iter().try_for_each(|first| search.solution(|cells| cells.copy_from_slice(first.digits())))
}

fn honest(board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
    report_one(board, search)?;
    Err(search.give_up())
}

fn is_nearly_full(board: &Board) -> bool {
    board.givens().count() + 1 >= board.layout().cells().len()
}

fn check(script: Script) -> Result<conformance::Coverage, String> {
    let kit = conformance::Kit::new().incomplete().layouts(&[Layout::classic()]);
    kit.check(|| Scripted(script)).map_err(|fault| fault.to_string())
}

#[test]
fn to_give_up_is_allowed_only_where_it_is_declared() {
    let coverage = check(honest).unwrap();
    assert!(coverage.boards() > coverage.undecided_boards() && coverage.undecided_boards() > 0, "{coverage:?}");
    assert!(conformance::check(|| Scripted(honest)).unwrap_err().to_string().contains("Kit::incomplete"));
}

#[test]
fn a_search_may_go_on_until_its_guesses_run_out() {
    let endless: Script = |board, search| {
        report_one(board, search)?;
        loop {
            search.guess()?;
        }
    };
    assert!(check(endless).unwrap().undecided_boards() > 0);
}

#[test]
fn each_false_claim_is_caught() {
    static CALLS: AtomicU64 = AtomicU64::new(0);
    let faults: [(Script, &str); 4] = [
        (report_one, "which misses"),
        (|board, search| honest(board, search).or(Ok(())), "told to halt"),
        (|board, search| report_one(board, search).and_then(|()| honest(board, search)), "same solution twice"),
        (
            |board, search| {
                search.add("not from the seed", CALLS.fetch_add(1, Ordering::Relaxed));
                honest(board, search)
            },
            "the determinism check",
        ),
    ];
    for (script, words) in faults {
        let failure = check(script).unwrap_err();
        assert!(failure.contains(words), "{failure}");
    }
}

#[test]
fn to_answer_almost_nothing_is_no_pass() {
    let lazy: Script =
        |board, search| if is_nearly_full(board) { honest(board, search) } else { Err(search.give_up()) };
    assert!(check(lazy).unwrap_err().contains("the coverage check"));

    let picky: Script =
        |board, search| if is_nearly_full(board) { report_one(board, search) } else { Err(search.unsupported("no")) };
    assert!(conformance::check(|| Scripted(picky)).unwrap_err().to_string().contains("the coverage check"));
}
