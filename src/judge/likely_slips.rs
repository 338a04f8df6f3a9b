//! The compiler's own warnings that may explain a failure.

use crate::error::Result;
use crate::language::Solution;
use crate::language::adapt::warning::Warning;
use crate::language::build::warnings::CompilerWarning;
use crate::oracle::escape;
use crate::oracle::phrase::phrase;

const MOST_SHOWN: usize = 3;

/// Code that is never used explains nothing, so its warnings are left out.
pub(super) fn likely_slips(solution: &Solution) -> Result<Vec<Warning>> {
    let mut warnings = solution.compiler_warnings()?;
    warnings.retain(CompilerWarning::is_a_likely_slip);
    if !warnings.is_empty() {
        let in_use = solution.in_use();
        warnings.retain(|it| in_use.code_of_line(it.line).is_some_and(|code| !code.is_empty()));
    }
    warnings.dedup_by_key(|warning| warning.line);
    Ok(warnings.iter().take(MOST_SHOWN).map(|warning| told(warning, solution)).collect())
}

fn told(warning: &CompilerWarning, solution: &Solution) -> Warning {
    let (path, line) = solution.excerpt.place(warning.line);
    let text = escape::line(solution.unadapted(&warning.text));
    let message = phrase!(
        "the compiler warns about {path}:{line}: {text}",
        "컴파일러 경고({path}:{line}): {text}"
    );
    let lacks_a_return = warning.kind() == "[-Wreturn-type]";
    Warning::new(if lacks_a_return { "missing-return" } else { "compiler-warning" }, message)
}
