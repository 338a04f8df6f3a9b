//! A solution that names a local file is given it only if that helps.

use super::*;
use crate::run::plan::samples;

type Program = fn(&Case) -> Run;

const RIGHT: Program = |case| prints(answer(case));
const WRONG: Program = |case| prints(answer(case) + 1);
const CONSTANT: Program = |_| prints(0);
const CRASHING: Program = |_| crashes("");
const LOST: Program = |_| crashes("No such file");

/// How a solution that opens two files is run: 0 as it is, 1 with them, 2 with its answer in one.
fn arrangement(programs: [Program; 3]) -> usize {
    let arrangement_of = |launch: &Launch| {
        usize::from(!launch.input_files.is_empty()) + usize::from(launch.answer_file.is_some())
    };
    let program =
        pretence::launch(move |start| Ok(programs[arrangement_of(start.launch)](start.case)));
    let solution = building("python", program).solution("open('in.txt')\nopen('out.txt', 'w')");
    let text = crate::submission::programs::ProgramText {
        excerpt: solution.excerpt,
        language: solution.language,
        place: None,
    };
    let prepared = prepare::prepare(&text, &Settings::default(), None).unwrap();
    arrangement_of(&prepared.program.unwrap().launch)
}

#[test]
fn the_fewest_adaptations_that_pass_the_samples_are_made() {
    assert_eq!(arrangement([RIGHT, RIGHT, RIGHT]), 0);
    assert_eq!(arrangement([WRONG, RIGHT, RIGHT]), 1);
    assert_eq!(arrangement([LOST, CONSTANT, RIGHT]), 2);
}

#[test]
fn a_wrong_program_is_adapted_only_if_it_then_gets_further() {
    let right_once: Program =
        |case| prints(answer(samples()[0]) + u32::from(case != samples()[0]) * 99);
    for [worse, better] in
        [[LOST, CRASHING], [CRASHING, |_| prints("")], [CONSTANT, WRONG], [WRONG, right_once]]
    {
        assert_eq!(arrangement([worse, better, better]), 1);
        assert_eq!(arrangement([better; 3]), 0);
    }
    assert_eq!(arrangement([WRONG, CONSTANT, CONSTANT]), 0);
}

#[test]
fn a_program_that_crashes_once_it_gets_its_input_is_judged_with_it() {
    assert_eq!(arrangement([CONSTANT, CRASHING, CRASHING]), 1);
    assert_eq!(arrangement([WRONG, CRASHING, CRASHING]), 0, "it had its input");
    assert_eq!(arrangement([CRASHING, CONSTANT, CRASHING]), 1, "it was adapted before");
}

#[test]
fn a_slow_program_gets_twice_the_usual_patience_on_the_samples() {
    let program = pretence::launch(|start| {
        let has_time = start.limits.cpu >= 2 * FIRST_PATIENCE;
        Ok(if has_time { RIGHT(start.case) } else { ends(End::OutOfTime) })
    });
    let solution = building("python", program).solution("");
    let built = solution.build().unwrap().unwrap();
    let settings = Settings { time_limit: Some(Duration::from_secs(60)), ..Settings::default() };
    assert!(prepare::fitness(&solution, &built, &settings).unwrap().passes_the_samples());
}
