//! `crosscheck`, from each kind of bug to its repro.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{Ran, SQUARE, UserFolder, eventually, size};

/// Eats three apples on the way to a far corner.
const THREE_MEALS: &str = "90/3/1 20/1 50/70 90/2/89 D/178 D";

fn replay_of(report: &str) -> &str {
    report.split("Replay: ").nth(1).unwrap().trim()
}

#[test]
fn crosscheck_counts_what_it_compared() {
    let user = UserFolder::new();
    user.run("crosscheck --cases 200")
        .exits(0)
        .prints("200 cases (seed 0), 133 curated cases")
        .prints("974478 moves from the 278450 positions");
    // On 2×2 by second 1: an apple or none, then left, right or straight on.
    user.run("crosscheck --exhaustive --max-n 2 --seconds 1")
        .exits(0)
        .prints("all 6 distinct games");
    assert!(!user.path("snake-oracle.out").exists());
}

#[test]
fn a_planted_fault_leaves_a_repro_that_replays() {
    for mode in ["--jobs 1", "--jobs 4", "--exhaustive"] {
        let user = UserFolder::new();
        user.run(&format!("crosscheck --plant tail-leaves-first --out 'my repros' {mode}"))
            .exits(1)
            .prints("size 12");
        let folder = fs::read_dir(user.path("my repros")).unwrap().next().unwrap().unwrap().path();
        assert_eq!(
            (size(&user.read(folder.join("repro.in"))), &*user.read(folder.join("repro.out"))),
            (12, "4\n")
        );
        assert!(size(&user.read(folder.join("original.in"))) >= 12);
        let report = user.read(folder.join("report.txt"));
        Ran::of(&mut user.tool(report.split("Replay: ").nth(1).unwrap()), b"")
            .exits(1)
            .prints("size 12");
    }
}

#[test]
fn a_fault_that_needs_an_earlier_game_is_the_same_for_any_jobs_and_replays() {
    let user = UserFolder::new();
    let found =
        |jobs| user.run(&format!("crosscheck --plant stale-apple --jobs {jobs}")).exits(1).stdout;
    let report = found(1);
    assert_eq!(found(4), report);
    assert!(report.contains("on the last of 2 games, played in order:\n\n11/100/"), "{report}");

    let replay = report.split("Replay: ").nth(1).unwrap().trim();
    let again = Ran::of(&mut user.tool(&format!("{replay} --jobs 4")), b"").exits(1);
    assert!(report.starts_with(&again.stdout) && again.stdout.contains("2 games"), "{report}");
    assert_eq!(again.stderr, "");
}

#[test]
fn a_flag_that_would_be_ignored_is_refused() {
    let user = UserFolder::new();
    user.write("a.in", SQUARE);
    for flags in [
        "--cases 0",
        "--max-n 3",
        "--max-n 3 --cases 1",
        "--seconds 3 --seed 1",
        "--seconds 3 --tests a.in",
        "--exhaustive --seed 1",
        "--cases 0 --tests a.in --seed 1",
    ] {
        user.run(&format!("crosscheck {flags}")).exits(2);
    }
}

fn assert_is_blamed_shrunk_and_replayed(plant: &str, words: &str) {
    let user = UserFolder::new();
    let blame = format!("planted {plant}: {words}");
    let found = user.run(&format!("crosscheck --plant {plant}")).exits(1);
    let report = found.prints("of size 11:").prints(&blame).stdout;
    Ran::of(&mut user.tool(replay_of(&report)), b"").exits(1).prints(&blame);
}

#[test]
fn an_endless_allocation_is_a_divergence() {
    assert_is_blamed_shrunk_and_replayed("endless-allocation", "took over 256 MB");
}

#[test]
fn a_stack_overflow_is_a_divergence() {
    assert_is_blamed_shrunk_and_replayed("stack-overflow", "died");
}

#[test]
#[ignore = "slow"]
fn a_hang_is_a_divergence() {
    assert_is_blamed_shrunk_and_replayed("hang", "gave no answer within 3s");
}

#[test]
fn games_from_a_pipe_are_shrunk_even_if_the_engine_dies() {
    let arguments = "crosscheck --plant stack-overflow --tests -";
    let ran = UserFolder::new().pipe(arguments, THREE_MEALS).exits(1);
    ran.prints("of size 11:").complains("shrinking a failure of planted stack-overflow: size 363");
}

#[test]
fn a_journal_that_cannot_be_written_blames_no_engine() {
    let user = UserFolder::new();
    user.write("a.in", format!("{SQUARE}\n").repeat(50));
    // A limit on the size of a file fails a write as a full disk does.
    let script = "trap '' XFSZ; ulimit -f 1; snake-oracle crosscheck --cases 0 --tests a.in";
    let ran = Ran::of(user.tool("sh -c").arg(script), b"").exits(3).complains("cannot write");
    assert_eq!(ran.stdout, "");
}

#[test]
fn a_replay_shrinks_nothing_and_saves_nothing() {
    let user = UserFolder::new();
    user.write("kept/repro.in", THREE_MEALS);
    let replay = "crosscheck --cases 0 --tests kept/repro.in";
    user.run(&format!("{replay} --plant stack-overflow")).exits(1).prints("of size 363:");
    assert!(!user.path("snake-oracle.out").exists());
    user.run(replay).exits(0);
}

#[test]
#[ignore = "slow"]
fn ctrl_c_while_a_hang_is_shrunk_keeps_the_best_so_far() {
    let user = UserFolder::new();
    user.write("a.in", THREE_MEALS);
    let mut command = user.command("crosscheck --plant hang --tests a.in");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(notes.next().unwrap().unwrap().starts_with("shrinking"));
    user.signal(&child, "INT");

    let ended = child.wait_with_output().unwrap();
    let report = String::from_utf8(ended.stdout).unwrap();
    assert!(ended.status.code() == Some(130) && report.contains("stopped early"), "{report}");
    Ran::of(&mut user.tool(replay_of(&report)), b"")
        .exits(1)
        .prints("planted hang: gave no answer");
}

#[test]
fn a_signal_ends_the_search_too_and_leaves_nothing() {
    for (signal, status) in [("INT", Some(130)), ("TERM", Some(130)), ("KILL", None)] {
        let user = UserFolder::new();
        // The folder is named so that the search can be told from other processes.
        let out = user.path("out").display().to_string();
        let mut child =
            user.command(&format!("crosscheck --cases 9000000000 --out {out}")).spawn().unwrap();
        let processes = || {
            let listing = Ran::of(&mut user.tool("ps -A -ww -o args="), b"").stdout;
            listing.lines().filter(|line| line.contains(&out)).count()
        };
        assert!(eventually(|| processes() == 2));
        user.signal(&child, signal);
        assert_eq!(child.wait().unwrap().code(), status);
        assert!(eventually(|| processes() == 0));
        user.assert_no_scratch();
    }
}

#[test]
#[ignore = "slow"]
fn every_plant_is_caught_and_its_repro_is_minimal() {
    let at_a_limit = ["length-101", "hundredth-turn", "late-second", "far-corner", "full-board"];
    let user = UserFolder::new();
    let refusal = user.run("crosscheck --plant x").exits(2).stderr;
    let names = refusal.split_once("[possible values: ").unwrap().1.split_once(']').unwrap().0;
    for plant in names.split(", ").filter(|name| !["hang", "stale-apple"].contains(name)) {
        let ran = user.run(&format!("crosscheck --plant {plant}")).exits(1);
        let report = ran.prints(&format!("planted {plant} disagrees with naive on this")).stdout;
        let repro = report.split("Saved:  ").nth(1).unwrap().lines().next().unwrap();
        assert_eq!(size(&user.read(repro)) > 17, at_a_limit.contains(&plant), "{report}");
    }
}
