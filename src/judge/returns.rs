//! Finds a C or C++ function that can end without returning its value.

use crate::error::Result;
use crate::language::adapt::warning::Warning;
use crate::language::{Check, Solution};
use crate::oracle::phrase::phrase;

pub(super) fn missing_return(solution: &Solution) -> Result<Option<Warning>> {
    let Some(Err(messages)) = solution.build_checked(Check::Returns)? else {
        return Ok(None);
    };
    let complaint =
        messages.lines().find(|line| line.contains("error") && line.contains("return-type"));
    let Some(&line) = solution.lines_named_in(complaint.unwrap_or_default()).first() else {
        return Ok(None);
    };
    let (path, line) = solution.excerpt.place(line);
    let message = phrase!(
        "the function at {path}:{line} can end without returning its value. It then gives nonsense, or crashes",
        "{path}:{line}의 함수가 값을 return하지 않고 끝날 수 있습니다. 그러면 엉뚱한 값이 나오거나 런타임 에러가 납니다"
    );
    Ok(Some(Warning::new("missing-return", message)))
}
