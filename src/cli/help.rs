//! Puts the help into one language, and finds the command that was meant in it.

use clap::error::{ContextKind, ContextValue};
use clap::{Arg, ArgAction, Command};

use crate::report::lang::Lang;

const SEPARATOR: &str = " ‖ ";
const KOREAN_TEMPLATE: &str = "{about-with-newline}\n사용법: {usage}\n\n{all-args}{after-help}";

fn pick(text: impl ToString, lang: Lang) -> String {
    let text = text.to_string();
    match (text.split_once(SEPARATOR), lang) {
        (Some((english, _)), Lang::English) => english.to_owned(),
        (Some((_, korean)), Lang::Korean) => korean.to_owned(),
        (None, Lang::English) => text,
        (None, Lang::Korean) => text.replace("Examples:", "예:").replace("Example:", "예:"),
    }
}

pub(super) fn in_language(mut command: Command, lang: Lang) -> Command {
    let [about, after] = [command.get_about(), command.get_after_help()]
        .map(|text| pick(text.cloned().unwrap_or_default(), lang));
    command =
        command.about(about).after_help(after).mut_args(|argument| translated(argument, lang));
    if lang == Lang::Korean {
        // clap's own flags and headings are English.
        let flag = |name, short, action, help| {
            Arg::new(name).long(name).short(short).action(action).help(help).help_heading("옵션")
        };
        if command.get_version().is_some() {
            command = command.disable_version_flag(true).arg(flag(
                "version",
                'V',
                ArgAction::Version,
                "버전을 보여 줍니다",
            ));
        }
        command = command.disable_help_flag(true).arg(flag(
            "help",
            'h',
            ArgAction::Help,
            "도움말을 보여 줍니다. -h는 요약, --help는 전체입니다",
        ));
        command = command.help_template(KOREAN_TEMPLATE).subcommand_help_heading("명령");
    }
    command.mut_subcommands(|subcommand| in_language(subcommand, lang))
}

fn translated(argument: Arg, lang: Lang) -> Arg {
    let mut help = pick(argument.get_help().cloned().unwrap_or_default(), lang);
    let own_heading = argument.get_help_heading().map(|heading| pick(heading, lang));
    if lang == Lang::English {
        return match own_heading {
            Some(heading) => argument.help(help).help_heading(heading),
            None => argument.help(help),
        };
    }
    let takes_value = argument.get_action().takes_values();
    let values: Vec<_> =
        argument.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect();
    if takes_value && let Some(default) = argument.get_default_values().first() {
        help += &format!(" [기본값: {}]", default.display());
    }
    if takes_value && !values.is_empty() {
        help += &format!(" [가능한 값: {}]", values.join(", "));
    }
    let usual_heading = if argument.is_positional() { "인자" } else { "옵션" };
    argument
        .help(help)
        .help_heading(own_heading.unwrap_or(usual_heading.to_owned()))
        .hide_default_value(takes_value)
        .hide_possible_values(takes_value)
}

/// clap suggests a command that is spelt like an unknown word. This suggests those whose help has
/// the word, as that of `solve` has "answer".
pub(super) fn with_suggestion(mut error: clap::Error, root: &Command) -> clap::Error {
    let Some(ContextValue::String(unknown)) = error.get(ContextKind::InvalidSubcommand) else {
        return error;
    };
    let has_the_word = |command: &&Command| {
        let about = command.get_about().cloned().unwrap_or_default().to_string();
        about.split(|c: char| !c.is_alphanumeric()).any(|word| word.eq_ignore_ascii_case(unknown))
    };
    let meant = root.get_subcommands().filter(has_the_word);
    let names = Vec::from_iter(meant.map(|command| command.get_name().to_owned()));
    if !names.is_empty() {
        error.insert(ContextKind::SuggestedSubcommand, ContextValue::Strings(names));
    }
    error
}
