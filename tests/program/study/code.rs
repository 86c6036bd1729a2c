//! Trials of different code are never taken for one entrant's.

use std::fs;
use std::io::Write;

use crate::support::{Desk, PROGRAM, Run, SMALL_SOLUTION};

const RUN: &str = "study run study.toml --out out";

#[test]
fn a_changed_script_is_refused_however_the_command_reaches_it() {
    for (command, changed) in [
        ("['sh', 'solver.sh']", "solver.sh"),
        ("['sh', 'solver.sh']", "lib/answer.sh"),
        ("['sh', 'HERE/solver.sh']", "lib/answer.sh"),
        ("['sh', '-c', 'sh ./solver.sh | cat']", "solver.sh"),
        ("['sh', 'solver.sh', '--weights=weights.bin']", "weights.bin"),
        ("['sh', 'solver.sh']\ncode = ['*.sh', 'weights.*']", "weights.bin"),
    ] {
        let desk = Desk::with_script("echo ran >>log; . ./lib/answer.sh\n", 2, "repeats = 1", "");
        desk.edit("study.toml", "['sh', 'solver.sh']", &command.replace("HERE/", desk.path("").to_str().unwrap()));
        desk.write("lib/answer.sh", format!("echo {SMALL_SOLUTION}\n"));
        ["weights.bin", "log", "unused.sh.txt"].into_iter().for_each(|name| desk.write(name, "1"));
        desk.run(RUN).gives(0, "2/2");
        desk.write("unused.sh.txt", "2");
        desk.run(RUN).gives(0, "Resuming: 2 of 2");

        let records = desk.read("out/records.jsonl");
        desk.write(changed, &(desk.read(changed) + "# improved\n"));
        let run = desk.run(RUN).gives(2, &format!("{changed} of script changed"));
        assert!(run.out.is_empty() && desk.read("out/records.jsonl") == records);
        desk.run("study report out").succeeds();
        desk.run("study verify out --allow-commands").gives(0, "changed since the study ran");
        desk.run("study run study.toml --out new").succeeds();
        desk.run("study diff out new").gives(0, "changed between the two");
    }
}

#[test]
fn a_rebuilt_program_is_refused_for_its_strategies_and_not_for_external_solvers() {
    let desk = Desk::with_script(&format!("echo {SMALL_SOLUTION}"), 1, "", "");
    desk.write("own.toml", super::STUDY);
    desk.run(RUN).succeeds();
    desk.run("study run own.toml --out own").succeeds();
    desk.run("compare -s dlx puzzles.txt --out compared").succeeds();
    // Another process makes the copy: a file that this one had open for writing could not be run at once.
    let rebuild = "cp \"$0\" rebuilt && echo >>rebuilt";
    Run::of(desk.command("sh").args(["-c", rebuild, PROGRAM])).succeeds();
    let rebuilt =
        |arguments: &str| Run::of(desk.command(desk.path("rebuilt").to_str().unwrap()).args(arguments.split(' ')));
    rebuilt("study run own.toml --out own").gives(2, "The program that holds the strategy dlx changed");
    rebuilt("compare -s dlx puzzles.txt --out compared").gives(2, "holds the results of other code");
    rebuilt(RUN).gives(0, "Resuming");
}

#[test]
fn shards_of_different_code_merge_only_on_request_and_say_so() {
    let desk = Desk::with_script(&format!("echo {SMALL_SOLUTION}\n"), 4, "repeats = 1", "");
    desk.run("study run study.toml --out 1 --shard 1/2").succeeds();
    writeln!(fs::File::options().append(true).open(desk.path("solver.sh")).unwrap(), "# improved").unwrap();
    desk.run("study run study.toml --out 2 --shard 2/2").succeeds();
    desk.run("study merge 1 2 --out out").gives(2, "2: ran other code than 1");
    desk.run("study merge 1 2 --out out --mix-code").succeeds();
    assert!(desk.read("out/report.html").contains("The file solver.sh of script changed between shards."));
}

#[test]
fn a_script_that_changes_during_the_run_stops_it() {
    let desk = Desk::with_script(&format!("echo {SMALL_SOLUTION}; echo '# more' >>$0; exit\n"), 2, "repeats = 1", "");
    desk.run(RUN).gives(2, "solver.sh of script changed while the study ran");
    assert_eq!(desk.read("out/records.jsonl"), "");
}

#[test]
fn a_file_that_is_added_to_the_declared_code_is_a_change() {
    let desk = Desk::with_script(&format!("echo {SMALL_SOLUTION}"), 1, "", "code = ['*.sh']");
    desk.run(RUN).succeeds();
    desk.write("plugin.sh", "");
    desk.run(RUN).gives(2, "The list of the files of script changed");
}
