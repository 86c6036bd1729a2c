//! `ninefold analyse`.

use serde_json::Value;

use crate::analysis::{Clues, Findings};
use crate::cli::answer::{AnswerFormat, Reply};
use crate::cli::columns::Table;
use crate::cli::interrupt::Trap;
use crate::cli::pipeline::{Output, Puzzle};
use crate::cli::search::SearchArgs;
use crate::cli::{CliError, Status};
use crate::format::{Record, print};
use crate::{Cell, Count, Limits, Registry, SolveError, Solver, SpecError, Uniqueness};

const EXAMPLES: &str = "\
A unique puzzle gets the givens and the rules that can go, each by itself. One with several solutions gets the digits
that each cell takes in some of them. One with none gets a minimal set of givens and rules that clash.
After a limit or Ctrl-C it gets stopped, and what is certain so far, marked as partial.

Examples:
  ninefold analyse 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
  ninefold analyse --layout 3x3+x --timeout 10s --format jsonl drafts.txt";

const COLUMNS: [&str; 5] = ["digits", "removable", "removable_rules", "clash", "partial"];

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Args {
    /// How to print the answers [default: grid on a terminal, otherwise line]
    #[arg(long, value_enum)]
    format: Option<AnswerFormat>,
    #[command(flatten)]
    search: SearchArgs,
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<Status, CliError> {
    let (format, search) = (args.format.unwrap_or_else(AnswerFormat::by_default), &args.search);
    search.solver(registry, Limits::new())?;
    let table = &Table::plain(format, Reply::columns(&COLUMNS));
    let start = |limits| search.solver(registry, limits);
    let answer = |solver: &mut Result<Solver, SpecError>, puzzle: Puzzle<'_>, output: &mut Output| {
        let answer = match (solver, puzzle.record) {
            (_, Err(error)) => Reply::unread(error),
            (Err(error), _) => {
                output.note(Status::Error, format!("error: {error}"));
                Reply::new("error")
            }
            (Ok(solver), Ok(record)) => {
                let findings = solver.findings(record.board());
                let report = Report { findings: &findings, record };
                let Some(error) = findings.stopped() else { return report.write(None, table, puzzle, output) };
                output.fail(puzzle, error);
                // The counters are those of one search among many.
                let reply = Reply { count: None, stats: None, ..Reply::failed(error, solver.stats()) };
                if matches!(error, SolveError::Stopped(_)) && report.verdict().is_some() {
                    return report.write(Some(reply), table, puzzle, output);
                }
                reply
            }
        };
        write_without_findings(&answer, table, puzzle, output);
    };
    table.run(&search.pipeline, |pipeline| pipeline.search(&search.limits.limits(), Some(Trap::set()), start, answer))
}

fn write_without_findings(answer: &Reply<'_>, table: &Table, puzzle: Puzzle<'_>, output: &mut Output) {
    match table.format {
        AnswerFormat::Line | AnswerFormat::Grid => answer.write(table, puzzle, output),
        _ => answer.write_with(COLUMNS.map(|name| (name, Value::Null)), table, puzzle, output),
    }
}

struct Report<'a> {
    findings: &'a Findings,
    record: &'a Record,
}

impl Report<'_> {
    fn cells(&self) -> &[Cell] {
        self.record.board().layout().cells()
    }

    /// What is known of the solutions, if anything is.
    fn verdict(&self) -> Option<(&'static str, Count)> {
        match self.findings.uniqueness() {
            Some(Uniqueness::None) => Some(("unsolvable", Count::Exact(0))),
            Some(Uniqueness::Unique(_)) => Some(("unique", Count::Exact(1))),
            Some(Uniqueness::Multiple(..)) => Some(("multiple", Count::AtLeast(2))),
            None => (!self.findings.digits(self.cells()[0]).is_empty()).then_some(("solvable", Count::AtLeast(1))),
        }
    }

    /// With the reply of a stop, the findings are partial.
    fn write(&self, stop: Option<Reply<'_>>, table: &Table, puzzle: Puzzle<'_>, output: &mut Output) {
        let Some((verdict, count)) = self.verdict() else { return };
        let (partial, clash) =
            (stop.as_ref().map(|_| verdict), self.findings.clash().map(|clues| self.spell_clash(clues)));
        let reason = clash.as_ref().map(|_| "no solution".into());
        reason.iter().for_each(|reason| output.fail(puzzle, reason));
        let reply = stop.unwrap_or(Reply { reason, ..Reply::new(verdict) });
        let digits = clash.is_none().then(|| self.spell_digits());
        let removable = self.findings.removable();
        let givens = removable.map(|clues| Vec::from_iter(clues.givens.iter().map(Cell::to_string)));
        let rules = removable.filter(|_| self.record.board().layout().has_rules()).map(|clues| self.spell_rules(clues));
        match table.format {
            AnswerFormat::Line => {
                let list = |items: Vec<String>| if items.is_empty() { "none".to_owned() } else { items.join(" ") };
                let start =
                    [reply.status.to_owned()].into_iter().chain(partial.map(|verdict| format!("partial: {verdict}")));
                let fields =
                    Vec::from_iter(start.chain([digits, givens, rules, clash].into_iter().flatten().map(list)));
                output.text.extend(fields.join("\t").bytes().chain([b'\n']));
            }
            AnswerFormat::Grid => {
                reply.write(table, puzzle, output);
                partial.into_iter().for_each(|verdict| output.text.extend(format!("partial: {verdict}\n").bytes()));
                digits
                    .iter()
                    .for_each(|digits| print::ruled(&mut output.text, self.record.board().layout(), digits, true));
                output.text.extend(self.conclusion(givens, rules, clash).bytes().chain([b'\n']));
            }
            AnswerFormat::Jsonl | AnswerFormat::Csv => {
                let solution =
                    if let Some(Uniqueness::Unique(only)) = self.findings.uniqueness() { Some(only) } else { None };
                let values = [digits.into(), givens.into(), rules.into(), clash.into(), partial.into()];
                Reply { solution, count: Some(count), ..reply }.write_with(
                    COLUMNS.into_iter().zip(values),
                    table,
                    puzzle,
                    output,
                );
            }
        }
    }

    /// Each cell's digits in the puzzle's symbols, with commas between them where those are numbers, and `?` if it may have more.
    fn spell_digits(&self) -> Vec<String> {
        let layout = self.record.board().layout();
        let symbols =
            Vec::from_iter(layout.digits().iter().map(|digit| self.record.alphabet().spell(digit, layout.side())));
        let between = if symbols.iter().any(|symbol| symbol.len() > 1) { "," } else { "" };
        let spell = |&cell: &Cell| {
            let certain = Vec::from_iter(self.findings.digits(cell).iter().map(|digit| &*symbols[digit.index()]));
            certain.join(between) + if self.findings.undecided_digits(cell).is_empty() { "" } else { "?" }
        };
        self.cells().iter().map(spell).collect()
    }

    fn spell_rules(&self, clues: &Clues) -> Vec<String> {
        clues.rules.iter().map(|&place| self.record.board().layout().rules()[place].to_string()).collect()
    }

    fn spell_clash(&self, clues: &Clues) -> Vec<String> {
        let (board, alphabet) = (self.record.board(), self.record.alphabet());
        let givens = board.givens().filter(|(cell, _)| clues.givens.contains(cell));
        let givens = givens.map(|(cell, digit)| format!("{cell}={}", alphabet.spell(digit, board.layout().side())));
        givens.chain(self.spell_rules(clues)).collect()
    }

    fn conclusion(
        &self,
        givens: Option<Vec<String>>,
        rules: Option<Vec<String>>,
        clash: Option<Vec<String>>,
    ) -> String {
        let (board, is_partial) = (self.record.board(), self.findings.stopped().is_some());
        let below = |items: &[String]| String::from_iter(items.iter().map(|item| format!("\n  {item}")));
        let at_least = if is_partial { "At least " } else { "" };
        match (givens, clash) {
            (_, Some(clash)) if clash.is_empty() => {
                "Its houses and pencilmarks allow none, whatever the clues.".to_owned()
            }
            (_, Some(clash)) if is_partial => format!("These clash, though some may not be needed:{}", below(&clash)),
            (_, Some(clash)) => format!("These clash, and each is needed for that:{}", below(&clash)),
            (Some(givens), _) => {
                let (all, rules) = (board.givens().count(), rules.unwrap_or_default());
                let noun = if board.layout().has_rules() { "givens" } else { "clues" };
                let of_givens =
                    format!("{at_least}{} of {all} {noun} can go, each by itself: {}", givens.len(), givens.join(" "));
                let all = board.layout().rules().len();
                let of_rules =
                    format!("{at_least}{} of {all} rules can go, each by itself:{}", rules.len(), below(&rules));
                match (givens.is_empty(), rules.is_empty()) {
                    (true, true) if is_partial => "No clue is known to be spare yet.".to_owned(),
                    (true, true) => "It is minimal: no clue can go.".to_owned(),
                    (false, true) => of_givens,
                    (true, false) => of_rules,
                    (false, false) => format!("{of_givens}\n{of_rules}"),
                }
            }
            _ => {
                let open = self.cells().iter().filter(|&&cell| self.findings.digits(cell).len() > 1).count();
                let (least, more) =
                    if is_partial { ("at least ", " A cell with a ? may take more digits.") } else { ("", "") };
                format!("Its solutions differ in {least}{open} of {} cells.{more}", self.cells().len())
            }
        }
    }
}
