//! The kernels and the Pythons of the systems that people have.

use crate::support::{FEW_CASES, Ran, UserFolder, column, example, need, warning_codes};

#[test]
fn on_an_older_kernel_only_the_teacher_is_told_what_is_not_confined() {
    need!("gcc", "python3");
    // Those of Ubuntu 22.04, Debian 12 and Ubuntu 24.04.
    for version in ["1", "2", "4"] {
        let user = UserFolder::new();
        user.write("c/ann/a.py", example("right/snake.py"));
        user.write("c/bob/a.c", example("right/snake.c"));
        let mut command = user.command(
            "verify c --by-student --cases 5 --no-sanitize --json --csv m.csv --feedback pages",
        );
        command.env("LD_PRELOAD", user.library("old_kernel")).env("LANDLOCK_VERSION", version);
        let ran = Ran::of(&mut command, b"").exits(0);

        assert_eq!(ran.stderr.matches("signal your other processes").count(), 1, "{ran:?}");
        assert_eq!(column(&user.read("m.csv"), "mark"), ["100", "100"]);
        for shown in [ran.stdout, user.read("m.csv"), user.read("pages/ann.html")] {
            assert!(!shown.contains("confine"), "{shown}");
        }
    }
}

/// A user with a Python in `env` whose `sitecustomize` has this `code`, and may be a link out of it.
fn with_customised_python(code: &str, is_a_link: bool) -> UserFolder {
    let user = UserFolder::new();
    user.write("etc/custom.py", code);
    // A .pth file puts its folder before that of any such module of the system's.
    let script = format!(
        "python3 -m venv --without-pip env && cd env/lib/python*/site-packages && \
         echo \"import sys; sys.path.insert(1, '$PWD')\" >first.pth && \
         {} $OLDPWD/etc/custom.py sitecustomize.py",
        if is_a_link { "ln -s" } else { "cp" }
    );
    Ran::of(user.tool("sh -c").arg(script), b"").exits(0);
    user
}

#[test]
fn a_python_with_its_settings_in_etc_or_a_crash_reporter_gives_the_usual_verdicts() {
    need!("python3");
    let reporter = "import sys\nsys.excepthook = lambda *_: print('reported', file=sys.stderr)";
    for is_a_link in [true, false] {
        let user = with_customised_python(reporter, is_a_link);
        for (source, verdict, message) in
            [("[][int(input())]", "RE", "IndexError"), ("input(", "CE", "SyntaxError")]
        {
            let report =
                user.judge("a.py", source, &format!("--compiler env/bin/python {FEW_CASES}"));
            assert_eq!((&report["verdict"], warning_codes(&report)), (&verdict.into(), vec![]));
            let said = report["message"].as_str().unwrap();
            assert!(said.contains(message) && !said.contains("sitecustomize"), "{said}");
        }
    }
}
