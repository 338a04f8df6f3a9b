//! What the probe of confinement found, in words.

use crate::oracle::phrase::{Phrase, phrase};
use crate::process::probe::{Ability, Probe};

fn described(ability: &Ability) -> Phrase {
    match ability {
        Ability::Read => phrase!("read your files", "내 파일 읽기"),
        Ability::Write => phrase!("write anywhere that you can", "사용자 권한으로 어디에나 쓰기"),
        Ability::Truncate => {
            phrase!("empty a file that it may read", "읽을 수 있는 파일의 내용 비우기")
        }
        Ability::ChangeModes => phrase!("change files' permissions", "파일 권한 바꾸기"),
        Ability::Connect => phrase!("use the network", "네트워크 사용"),
        Ability::Inspect => phrase!("look into other processes", "다른 프로세스 들여다보기"),
        Ability::Signal => phrase!("signal your other processes", "다른 프로세스에 시그널 보내기"),
        Ability::Linger => phrase!("leave its process group", "프로세스 그룹 벗어나기"),
    }
}

/// What solutions can do here that confinement should stop, if anything.
pub(crate) fn gap(probe: &Probe) -> Option<Phrase> {
    Some(match probe {
        Probe::Found(abilities) if abilities.is_empty() => return None,
        Probe::Found(abilities) => phrase!(
            "on this system, confinement does not hold in full: a solution can {abilities}",
            "이 시스템에서는 격리가 완전하지 않습니다. 풀이가 할 수 있는 일: {abilities}",
            abilities = Phrase::join(abilities.iter().map(described), ", ")
        ),
        Probe::Failed(cause) => phrase!(
            "confinement could not be proven, since its probe failed ({cause})",
            "격리 시험이 실패해서 격리를 확인하지 못했습니다({cause})",
            cause = cause
        ),
        Probe::Unavailable(cause) => phrase!(
            "there is no confinement here ({cause}): a solution can do all that you can, such as read your files",
            "여기서는 격리를 쓸 수 없습니다({cause}). 풀이가 파일 읽기 등 사용자가 할 수 있는 일을 모두 할 수 있습니다"
        ),
    })
}

pub(crate) fn summary(probe: &Probe) -> Phrase {
    let all_held = phrase!(
        "A probe ran as solutions do. It could not read, write or change a file outside its own, connect to anything, or reach another process.",
        "시험 프로그램을 풀이처럼 실행했습니다. 남의 파일을 읽거나 쓰거나 바꾸지 못했고, 어디에도 접속하지 못했으며, 다른 프로세스에 닿지 못했습니다."
    );
    refusal_of_a_class(probe).or(gap(probe)).unwrap_or(all_held)
}

/// Why a class is not judged here, if it is not.
pub(crate) fn refusal_of_a_class(probe: &Probe) -> Option<Phrase> {
    if probe.confines_reads() {
        return None;
    }
    let gap = gap(probe)?;
    Some(phrase!(
        "a class is not judged here, since one student's program could read another's, or the answers.\nCause: {gap}.\nJudge it on Linux 5.13 or later with Landlock (on Windows, in WSL 2), or add --no-confine if you trust every program. One file can still be judged.",
        "한 학생의 프로그램이 다른 학생의 풀이나 정답을 읽을 수 있어서 여기서는 여러 풀이를 함께 채점하지 않습니다.\n원인: {gap}.\nLandlock이 있는 Linux 5.13 이상(Windows에서는 WSL 2)에서 채점하거나, 모든 프로그램을 믿을 수 있다면 --no-confine을 붙이세요. 파일 하나는 그대로 채점할 수 있습니다.",
        gap = gap
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_unproven_reads_cost_a_class() {
        let said = |probe| (gap(&probe).is_some(), refusal_of_a_class(&probe).is_some());
        assert_eq!(said(Probe::Found(vec![])), (false, false));
        assert_eq!(said(Probe::Found(vec![Ability::Signal])), (true, false));
        assert_eq!(said(Probe::Found(vec![Ability::Read])), (true, true));
        assert_eq!(said(Probe::Failed(Phrase::verbatim("killed"))), (true, true));
        assert_eq!(said(Probe::Unavailable("Windows".into())), (true, true));
    }
}
