//! What this machine is ready for.

use super::confinement;
use super::lang::Lang;
use super::quote;
use super::style::{BAD, CAUTION, GOOD, STRONG, paint};
use super::table::{COLUMNS, clipped, folded, table};
use crate::judge::doctor::Readiness;
use crate::language::Language;
use crate::oracle::escape;
use crate::oracle::phrase::{Phrase, phrase};
use crate::process::probe::Probe;
use crate::process::{Shortages, stack_size};

pub(crate) fn text(languages: &[(&dyn Language, Readiness)], probe: &Probe, lang: Lang) -> String {
    /// The cells that the name and the state take.
    const BEFORE_DETAIL: usize = 21;
    let mut faults = Vec::new();
    let mut row = |(language, readiness): &(&dyn Language, Readiness)| {
        let profile = language.profile();
        let (style, state, detail) = match readiness {
            Readiness::Ready(version) => (GOOD, phrase!("ready", "준비됨"), version.as_str()),
            Readiness::Missing => {
                (CAUTION, phrase!("missing", "없음"), profile.tools.install_hint())
            }
            Readiness::Broken(error) => {
                faults.push(format!(
                    "{}:\n{}",
                    profile.name,
                    quote::block(error.message().get(lang), 4, 2)
                ));
                (BAD, phrase!("broken", "고장"), "")
            }
        };
        vec![
            profile.name.to_owned(),
            paint(style, state.get(lang)),
            clipped(&escape::line(detail), COLUMNS - BEFORE_DETAIL),
        ]
    };
    let rows: Vec<_> = languages.iter().map(&mut row).collect();

    let stack = stack_size() >> 20;
    let limits = phrase!(
        "CPU time, wall time, memory, output, processes and files are limited on every run. An interpreter's stack is {stack} MB.",
        "실행마다 CPU 시간, 실제 시간, 메모리, 출력량, 프로세스, 파일을 제한합니다. 인터프리터의 스택은 {stack} MB입니다."
    );
    let tight_limits = Shortages::of_this_machine().0.into_iter().map(|(_, limit)| limit);
    let section =
        |heading: Phrase, body: String| format!("{}\n{body}", paint(STRONG, heading.get(lang)));
    let indented = |text: Phrase| folded(text.get(lang), "  ");
    [section(phrase!("Languages", "언어"), table(&rows, 3))]
        .into_iter()
        .chain(faults)
        .chain([
            section(
                phrase!("Limits", "제한"),
                indented(Phrase::join([limits].into_iter().chain(tight_limits), "\n")),
            ),
            section(phrase!("Confinement", "격리"), indented(confinement::summary(probe))),
        ])
        .collect::<Vec<_>>()
        .join("\n\n")
}
