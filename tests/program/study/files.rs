//! The study file, and the formats that a study's folder is stored in.

use serde_json::json;

use crate::support::Desk;

#[test]
fn init_run_and_verify_follow_one_another() {
    let desk = Desk::with_study();
    desk.run("study init first.toml").gives(0, "ninefold study run first.toml --out results");
    desk.run("study init first.toml").gives(2, "exists");
    desk.run("study run first.toml --out results").gives(0, "report.html");
    assert!(desk.read("results/report.html").contains("min-box"));
    desk.run("study verify results").gives(0, "Verified");
}

#[test]
fn errors_point_at_the_line_and_suggest_the_key() {
    let desk = Desk::with_study();
    for (old, new, message) in [
        ("repeats", "repeets", "study.toml:2: unknown key `repeets`: did you mean `repeats`?"),
        ("repeats = 2", "repeats = 0", "study.toml:2: invalid value: integer `0`, expected a number above 0"),
        ("repeats = 2", "task = 'uniqe'", "study.toml:2: unknown value `uniqe`: did you mean `unique`?"),
        ("repeats = 2", "limit = 9", "study.toml:2: `limit` is the most solutions to count"),
        ("repeats = 2", "format = 2", "study.toml:2: this format of study file needs a newer ninefold"),
        ("60s", "soon", "study.toml:4: expected a time above zero"),
        ("\"dlx\"", "\"dlz\"", "study.toml:6: unknown strategy 'dlz': did you mean 'dlx'?"),
        ("[\"naive\", \"dlx\"]", "[]", "study.toml: there is nothing to run"),
        ("minimal", "minimall", "study.toml:9: unknown built-in corpus 'minimall': did you mean 'minimal'?"),
        ("sample", "smaple", "study.toml:10: unknown key `smaple`: did you mean `sample`?"),
        ("sample", "seed", "study.toml:10: `seed` must stand above"),
        ("sample = 12", "path = 'x'", "study.toml:8: a corpus needs either `builtin` or `path`"),
        ("repeats = 2", "seeds = 0", "study.toml:2: invalid value: integer `0`, expected a number above 0"),
        ("sample", "seeds", "study.toml:10: `seeds` must stand above"),
        ("puzzles.txt", "absent.txt", "study.toml:12: absent.txt: "),
        ("sample = 12", "[[external]]\ncommand = ['./absent']", "cannot find the program './absent'"),
    ] {
        desk.write("study.toml", super::STUDY.replacen(old, new, 1));
        desk.run("study run study.toml --out out").gives(2, message);
        assert!(!desk.path("out").exists());
    }
}

/// A folder written by hand from `docs/records.md`, with times whose statistics were worked out by hand too.
pub fn write_known_study(desk: &Desk, dir: &str, slow: [u64; 4]) {
    let entrant = |name: &str| json!({"name": name, "kind": "strategy", "spec": "dlx"});
    let manifest = json!({
        "format": 1, "version": "0.1.0", "id": "", "started": "2026-01-01T00:00:00Z", "command": "", "base": ".",
        "settings": {"name": "known", "seed": 1, "task": "first", "limit": 1, "repeats": 3, "shuffles": 0},
        "entrants": [entrant("slow"), entrant("quick")],
        "corpora": [{
            "name": "four", "source": "file", "path": "four.txt", "sha256": "", "cases_sha256": "",
            "available": 4, "puzzles": 4, "blocks": 4, "timeout_ns": 6400,
        }],
        "machines": [{
            "cpu": "", "os": "", "instruction_set": "", "compiler": "", "profile": "release",
            "clock_cost_ns": 0, "clock_tick_ns": 1,
        }],
    });
    let mut records = String::new();
    for (entrant, times) in [("slow", slow), ("quick", [100, 200, 400, 800])] {
        for (puzzle, ns) in times.into_iter().enumerate() {
            for (repeat, ns) in [ns, ns - 10, ns + 10].into_iter().enumerate() {
                let (status, solutions) = if ns < 6000 { ("solved", Some(1)) } else { ("timeout", None) };
                let record = json!({
                    "corpus": "four", "entrant": entrant, "puzzle": puzzle, "copy": 0, "repeat": repeat,
                    "status": status, "ns": ns, "solutions": solutions, "counters": {"guesses": puzzle},
                });
                records += &format!("{record}\n");
            }
        }
    }
    desk.write(&format!("{dir}/manifest.json"), manifest.to_string());
    desk.write(&format!("{dir}/records.jsonl"), &records);
}

#[test]
fn the_figures_are_those_worked_out_by_hand() {
    let desk = Desk::with_study();
    write_known_study(&desk, "known", [200, 1600, 800, 6400]);
    let rows = desk.run("study report known --format jsonl").succeeds().rows();
    let figures = |row: usize, names: &[&str]| names.iter().map(|&name| rows[row][name].as_f64()).collect::<Vec<_>>();
    let names = ["solved", "stopped", "median_ns", "mean_ns", "par2_ns", "mean_guesses"];
    assert_eq!(figures(0, &names), [4.0, 0.0, 200.0, 375.0, 375.0, 1.5].map(Some));
    assert_eq!(figures(1, &names), [3.0, 1.0, 800.0, 2250.0, 3850.0, 1.5].map(Some));
    assert_eq!(figures(1, &["ratio", "total_ratio", "p90_ns"]), [Some(4.0), Some(6.0), None]);
    assert_eq!(rows[1]["verdict"], "at least 4.00× slower");
    assert_eq!(desk.run("study report known --format csv").out, desk.read("known/summary.csv"));
}

#[test]
fn diff_gates_on_a_slowdown_past_its_threshold() {
    let desk = Desk::with_study();
    write_known_study(&desk, "old", [200, 400, 800, 1600]);
    write_known_study(&desk, "new", [260, 520, 1040, 2080]);
    desk.run("study diff old new").gives(0, "1.30× slower").gives(0, "No counter moved");
    desk.run("study diff old new --threshold 20%").gives(1, "slow on four is more than 20% slower");
    desk.run("study diff old new --threshold 40").succeeds();
    desk.run("study diff new old --threshold 0 --same-counters").gives(0, "1.30× faster");
    desk.write("new/records.jsonl", desk.read("new/records.jsonl").replace("\"guesses\":3", "\"guesses\":7"));
    desk.run("study diff old new --same-counters").gives(1, "quick on four has counters that moved");
    desk.write("new/records.jsonl", "");
    desk.run("study diff old new --threshold 40").gives(1, "in the new study: 24 of 24 trials have no record");
}

#[test]
fn a_damaged_or_newer_folder_is_refused_with_the_place() {
    let desk = Desk::with_study();
    for (file, old, new, message) in [
        ("manifest.json", "\"format\":1", "\"format\":2", "needs a newer ninefold"),
        ("manifest.json", "\"blocks\":4", "\"blocks\":0", "4 puzzles in 0 blocks"),
        ("manifest.json", "\"puzzles\":4", "\"puzzles\":4000000000000", "trials"),
        ("records.jsonl", "\"puzzle\":0", "\"puzzle\":4", "records.jsonl:1: the study has no puzzle 4"),
        ("records.jsonl", "\"repeat\":1", "\"repeat\":0", "records.jsonl:2: a second record"),
        ("records.jsonl", "\"slow\"", "\"other\"", "records.jsonl:1: the study has no entrant named other"),
        ("records.jsonl", "{", "", "records.jsonl:1: not a record"),
    ] {
        write_known_study(&desk, "known", [200; 4]);
        desk.edit(&format!("known/{file}"), old, new);
        desk.run("study report known").gives(2, message);
    }
    desk.run("study report absent").gives(2, "no manifest.json");
}

#[test]
fn a_study_file_may_be_saved_as_windows_saves_it() {
    let desk = Desk::with_study();
    let text = format!("\u{feff}{}", super::STUDY.replace('\n', "\r\n"));
    let resumes = [text.clone().into_bytes(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()].map(|bytes| {
        std::fs::write(desk.path("study.toml"), bytes).unwrap();
        desk.run("study run study.toml --out out").succeeds().err.contains("Resuming: 120 of 120")
    });
    assert_eq!(resumes, [false, true]);
}

#[test]
fn diff_draws_no_conclusion_from_a_bound_that_points_the_wrong_way() {
    let desk = Desk::with_study();
    write_known_study(&desk, "old", [2000, 3000, 4000, 5000]);
    write_known_study(&desk, "new", [200, 300, 400, 500]);
    let stop = |line: &str| if line.contains("slow") { line.replace("solved", "stopped") } else { line.into() } + "\n";
    desk.write("new/records.jsonl", desk.read("new/records.jsonl").lines().map(stop).collect::<String>());
    let run = desk.run("study diff old new").gives(0, "undecided within the limit; the new did not finish 4 of 4");
    assert!(!run.out.contains("faster"), "{}", run.out);
    desk.run("study diff new old --threshold 0").succeeds();
}
