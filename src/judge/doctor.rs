//! Whether a language is ready on this machine, found out by judging a trivial program in it.

use super::machine::try_trivial_program;
use crate::error::{Error, Result};
use crate::language::{Language, Solution, Toolchain};
use crate::run::executor::Executor;
use crate::run::settings::Settings;

pub(crate) enum Readiness {
    /// With the tool's version.
    Ready(String),
    Missing,
    Broken(Error),
}

pub(crate) fn examine(language: &'static dyn Language, settings: &Settings) -> Readiness {
    let profile = language.profile();
    let toolchain = match Toolchain::if_installed(&profile.tools, None) {
        Ok(Some(toolchain)) => toolchain,
        Ok(None) => return Readiness::Missing,
        Err(error) => return Readiness::Broken(error),
    };
    let attempt = || -> Result<String> {
        let (solution, program) =
            Solution::of_text("", profile.trivial_program, language, &settings.confinement)?
                .build_with_repairs()?;
        let program = program.map_err(|rejection| Error::Unable(rejection.words()))?;
        try_trivial_program(
            &mut Executor::new(Some(&solution), &program, settings, &|_| {})?,
            &solution,
        )?;
        toolchain.version(&profile.tools)
    };
    attempt().map_or_else(Readiness::Broken, Readiness::Ready)
}
