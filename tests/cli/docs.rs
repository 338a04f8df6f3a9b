//! The manual says what the program does.

use std::fs;
use std::path::Path;

use crate::support::{COMMANDS, ROOT, Ran, UserFolder, edited, example, need};

fn page(name: &str) -> String {
    fs::read_to_string(format!("{ROOT}/{name}")).unwrap()
}

#[test]
fn the_readme_shows_the_real_output_of_its_commands() {
    let readme = page("README.md");
    let example_and_output = "```sh\nsnake-oracle (.*)\n```\n\n```text\n([^`]*)```";
    let examples = regex::Regex::new(example_and_output).unwrap();
    assert_eq!(examples.find_iter(&readme).count(), 2);
    for found in examples.captures_iter(&readme) {
        assert_prints(&found[1], &found[2]);
    }
}

fn assert_prints(arguments: &str, shown: &str) {
    let user = UserFolder::new();
    user.write("corpus/solutions/wrong/start_not_body.rs", example("wrong/start_not_body.rs"));
    let output = user.run(arguments).exits(1).stdout;

    // A line of an ellipsis alone stands for lines that are left out, and any other for a hash.
    let mut expected = String::new();
    for line in shown.lines() {
        if line == "…" {
            expected += "(.*\n)+";
        } else {
            expected += &(regex::escape(line).replace('…', r"\S+") + "\n");
        }
    }
    let is_match = regex::Regex::new(&format!("^{expected}$")).unwrap().is_match(&output);
    assert!(is_match, "the README should show:\n{output}");
}

#[test]
fn the_manuals_stress_loop_stops_at_a_case_that_a_wrong_wall_fails() {
    need!("bash", "python3");
    let manual = page("docs/tests.md");
    let stress_loop = regex::Regex::new("(?ms)^for .*?^done$").unwrap().find(&manual).unwrap();
    let user = UserFolder::new();
    user.write("snake.py", edited("snake.py", &[("head[1] <= n", "head[1] <= n + 1")]));
    let ran = Ran::of(user.tool("bash -c").arg(stress_loop.as_str()), b"").exits(0);
    let seed = ran.stdout.strip_prefix("fails on seed ").unwrap().trim();
    let case = user.read("case.in");
    assert_eq!(user.run(&format!("gen {seed}")).stdout, case);
    assert_eq!(snake_oracle::solve(&case.parse().unwrap()).cause, snake_oracle::Cause::RightWall);
}

#[test]
fn every_flag_and_every_misreading_is_documented() {
    let user = UserFolder::new();
    let commands = page("docs/commands.md");
    let documented: Vec<_> =
        commands.split(|c: char| !c.is_ascii_alphabetic() && c != '-').collect();
    for command in COMMANDS {
        let help = user.run(&format!("{command} --help")).stdout;
        for flag in
            help.split([' ', ',', '\n']).filter(|word| word.starts_with("--") && *word != "--help")
        {
            assert!(documented.contains(&flag.trim_end_matches([')', ';'])), "{command} {flag}");
        }
    }
    let rules = page("docs/rules.md") + &page("docs/fuzzing.md");
    let refusal = user.run("crosscheck --plant x").exits(2).stderr;
    for name in
        refusal.split("possible values: ").nth(1).unwrap().split(']').next().unwrap().split(',')
    {
        assert!(rules.contains(&format!("`{}`", name.trim())), "{name}");
    }
}

#[test]
fn help_speaks_korean_for_every_command_and_flag() {
    let user = UserFolder::new();
    for command in COMMANDS {
        let help = user.run(&format!("{command} --help --lang ko")).exits(0).stdout;
        for entry in help.split("\n      --") {
            assert!(entry.contains(|c| ('가'..='힣').contains(&c)), "{command}: {entry}");
        }
    }
}

#[test]
fn the_manual_is_short_and_each_of_its_links_leads_somewhere() {
    let link = regex::Regex::new(r"\]\(([^:#)]*)(?:#([^)]+))?\)").unwrap();
    let root = Path::new(ROOT);
    let mut pages = vec![root.join("README.md"), root.join("CHANGELOG.md")];
    pages.extend(fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path()));
    pages.retain(|path| path.extension().is_some_and(|ending| ending == "md"));

    let mut words = 0;
    for path in pages {
        let text = fs::read_to_string(&path).unwrap();
        words += text.split_whitespace().count();
        for found in link.captures_iter(&text) {
            let target =
                if found[1].is_empty() { path.clone() } else { path.with_file_name(&found[1]) };
            assert!(target.exists(), "{path:?}: {}", &found[0]);
            if let Some(anchor) = found.get(2) {
                let heading = format!("# {}\n", anchor.as_str().replace('-', " "));
                let target = fs::read_to_string(target).unwrap().to_lowercase();
                assert!(target.contains(&heading), "{path:?}: {}", &found[0]);
            }
        }
    }
    assert!(words <= 12_000, "{words} words");
}
