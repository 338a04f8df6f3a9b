//! Each operator with the exact list that it gives, and the laws that hold of them all.

use std::collections::BTreeSet;

use super::*;
use crate::language::called;
use crate::language::syntax::unused::without_unused_code;

fn parsed(language: &str, code: &str) -> (&'static dyn Language, Syntax) {
    let language = called(language).unwrap();
    (language, Syntax::parse(language.profile().grammar, code.to_owned()))
}

/// The code, and then for each candidate its idea and the lines that it takes out and puts in.
fn listed(operator: Operator, language: &str, code: &str) -> String {
    let (language, syntax) = parsed(language, code);
    let mut list = format!("{code}\n");
    for candidate in operator(&Outline::new(&syntax, language).unwrap()) {
        let edited = candidate.applied_to(code);
        let diff = similar::TextDiff::from_lines(code, &edited);
        let changes =
            diff.iter_all_changes().filter(|change| change.tag() != similar::ChangeTag::Equal);
        let line = |change: similar::Change<&str>| {
            let number = change.old_index().or(change.new_index()).unwrap() + 1;
            format!("{number}{} {}", change.tag(), change.value().trim())
        };
        list += &format!(
            "{:?}: {}\n",
            candidate.idea,
            changes.map(line).collect::<Vec<_>>().join(" | ")
        );
    }
    list
}

const LOOP: &str = "t = 0\nwhile t < n * n:\n    x, y = q[0]\n    if b[x][y] == 2:\n        break\n    b[x][y] = 2\n";

#[test]
fn each_operator_gives_exactly_these_edits() {
    let operators: [(&str, Operator, &str, &str); 21] = [
        ("tokens", swaps::tokens, "py", "if a < b and c == 'R':\n    q.pop()\n"),
        ("operands", swaps::operands_swapped, "c", "int f() { return b[x][y] + g(i++, 2); }\n"),
        ("slips", rewrites::slips, "py", "b = [[0] * n] * n\nq.append(x, y)\nb[x][y] == 1\n"),
        ("wrappers", rewrites::wrappers, "py", "x = f()\nd = d + 1\nturns[x] = d\nplay()\n"),
        ("declarations", rewrites::declarations, "java", "class P {\n    int r, c;\n}\n"),
        ("constants", numbers::constants, "py", "a = 1\nb = ['200', -2]\n"),
        ("sizes", numbers::sizes, "c", "int a[100][100], b[105][105], q[1000];\n"),
        ("offsets", numbers::offsets, "py", "x = 0\ny = 0\nb[x - 1][y] = 1\nf(x - 1, y - 1)\n"),
        (
            "limits",
            numbers::limits,
            "c",
            "int f(int n, int t) {\nint end = n * n;\nif (n) end = n + t;\nwhile (t < end) if (g()) break;\n}\n",
        ),
        ("names", names::in_scope, "c", "int f(int x, int nx, int l, char c) { return x < 1; }\n"),
        (
            "guards",
            conditions::guards,
            "c",
            "int f(int k, int i) {\nwhile (i < k) i++;\nif (w[i] || z) return 1;\n}\n",
        ),
        ("clauses", conditions::clauses, "js", "if (a && !b) f();\nelse if (c[0]) g();\n"),
        (
            "wall",
            wall::wall_first,
            "py",
            "if b[x][y] == 1:\n    eat()\nelif b[x][y] == 2 or x < 0 or y < 0:\n    end()\nif x < n and y < n and b[x][y]:\n    go()\n",
        ),
        (
            "silences",
            printing::silences,
            "py",
            "t = input('N')\nfor r in b:\n    print(r)\nprint('end', t)\n",
        ),
        (
            "answers",
            printing::answers,
            "py",
            "t = 0\nwhile a:\n    if b:\n        break\n    print(t + 1)\n",
        ),
        ("deletions", statements::deletions, "py", LOOP),
        ("moves", statements::moves, "py", "while 1:\n    a()\n    b()\n    c()\n"),
        (
            "copies",
            statements::copies,
            "py",
            "while 1:\n    if a:\n        b()\n    else:\n        c()\n",
        ),
        ("start-cell", missing::for_start_cell, "py", LOOP),
        ("implied", missing::implied, "py", LOOP),
        ("sentinels", missing::sentinels, "py", "for _ in r:\n    turns.append((x, c))\n"),
    ];
    assert_eq!(operators.len(), OPERATORS.len());
    let lists = operators.map(|(name, operator, language, code)| {
        format!("## {name}\n{}", listed(operator, language, code))
    });
    insta::assert_snapshot!("operators", lists.join("\n"));
}

/// Every program that one edit makes of `code`, without its blank lines and comments.
fn reachable(code: &str) -> BTreeSet<String> {
    let (python, syntax) = parsed("py", code);
    let (_, syntax) = parsed("py", &without_unused_code(&syntax, python.dialect().unwrap()));
    candidates(&syntax, python)
        .unwrap()
        .iter()
        .map(|candidate| bare(&candidate.applied_to(&syntax.text)))
        .collect()
}

fn bare(code: &str) -> String {
    let lines = code.lines().map(|line| line.split("  #").next().unwrap());
    lines.filter(|line| !line.trim().is_empty()).collect::<Vec<_>>().join("\n")
}

#[test]
fn layout_names_branch_order_and_unused_code_do_not_lose_a_fix() {
    const EAT: &str = "    if head in apples:\n        apples.remove(head)\n    else:\n        covered.discard(body.popleft())\n";
    const NOT_EAT: &str = "    if head not in apples:\n        covered.discard(body.popleft())\n    else:\n        apples.remove(head)\n";
    let restylings: [fn(&str) -> String; 5] = [
        |code| code.replace('\n', "\n\n"),
        |code| code.replace('\n', "  # if x < 1: print(x)\n"),
        |code| {
            code.replace("head", "z")
                .replace("apples", "l")
                .replace("second", "i")
                .replace("down", "a")
        },
        |code| code.replace(EAT, NOT_EAT),
        |code| {
            format!(
                "def unused(head):\n    return helper(head)\ndef helper(n):\n    print(n)\n{code}"
            )
        },
    ];
    let right = include_str!("../../../corpus/solutions/right/snake.py");
    for (number, restyle) in restylings.into_iter().enumerate() {
        let restyled = restyle(right);
        let in_use = bare(&restyled[restyled.find("from collections").unwrap()..]);
        for (old, new) in
            [("] <= n", "] < n"), ("popleft()", "pop()"), ("[int(x)]", "[x]"), ("= 0, 1", "= 1, 0")]
        {
            assert!(restyled.contains(old));
            assert!(
                reachable(&restyled.replacen(old, new, 1)).contains(&in_use),
                "{number}: {new}"
            );
        }
        // A statement is missing, and another stands in its branch.
        let removal = restyled.lines().find(|line| line.contains(".remove(")).unwrap();
        let mended = in_use.replace(&bare(removal), &format!("        pass\n{}", bare(removal)));
        assert!(
            reachable(&restyled.replace(removal, "        pass")).contains(&mended),
            "{number}"
        );
    }
}

#[test]
fn these_edits_are_within_reach() {
    const TWINS: &str = "for a in b:\n    c()\n    d()\n    e()\n    f()\n    g()\nwhile h:\n    c()\n    d()\n    e()\n";
    for (language, code, wanted) in [
        ("py", TWINS, "while h:\n    c()\n    d()\n    e()\n    f()\n    g()"),
        ("py", "while a not in seen:\n    body.pop()\n", "seen.remove(body.pop())"),
        ("c", "int f(int n) { int moves[n * n]; }", "moves[10002]"),
        ("py", "trail = [None] * (n * n + 1)\n", "[None] * 10002"),
        ("js", "const q = new Array(n * n);", "Array(10002)"),
        ("cpp", "int f(int n) { vector<int> q(n * n + 1, 0); }", "q(10002, 0)"),
        ("py", "while 1:\n    if t > n ** 2:\n        break\n", "t > 10002"),
        ("py", "print('t', play(n))\n", "print(play(n))"),
        ("java", "class A { void f() { System.out.print(\"t \" + g(1)); } }", "println(g(1));"),
        ("py", "q = deque([(1, 1), (1, 2)])\n", "deque([(1, 1)])"),
        ("js", "f(a, b, c);", "f(a, c)"),
        ("c", "int f(char w) { if (w == 'E') w = 'R'; }", "w = 'E'"),
        ("py", "if w == 'up':\n    w = 'lft'\nx = 'left'\n", "w = 'left'"),
        (
            "py",
            "for x in r:\n    while t < x:\n        go()\n    if over:\n        break\n",
            "break\nif not (over):\n    while t < 10002:\n        go()",
        ),
        ("cpp", "void f(V &b) { b[r][c] = 1; }\nint main() { V b(n); f(b); }", "b[0][0] = 1; f(b)"),
    ] {
        let (language, syntax) = parsed(language, code);
        let candidates = candidates(&syntax, language).unwrap();
        assert!(candidates.iter().any(|it| it.applied_to(code).contains(wanted)), "{wanted}");
    }
}

#[test]
fn is_may_become_equality_and_never_the_reverse() {
    let edits = reachable("if a == 'L' or b is c or d is not e:\n    pass\n");
    assert!(edits.iter().any(|it| it.contains("b == c")));
    assert!(edits.iter().any(|it| it.contains("d != e")));
    assert!(!edits.iter().any(|it| it.contains("a is")));
}

#[test]
fn a_constant_that_may_label_a_case_gets_a_build_of_its_own() {
    for (code, is_switchable) in [
        ("static final int A = 1;", false),
        ("static int a = 1;", true),
        ("final int a = f(1);", true),
    ] {
        let (java, syntax) = parsed("java", &format!("class M {{ {code} }}"));
        let edits = numbers::constants(&Outline::new(&syntax, java).unwrap());
        assert_eq!(edits[0].is_switchable(), is_switchable, "{code}");
    }
}

#[test]
fn no_edit_goes_between_a_switch_and_its_first_label() {
    let code = "class M { void f() { a(); switch (d) { case 1: b(); } } }";
    let (java, syntax) = parsed("java", code);
    for candidate in candidates(&syntax, java).unwrap() {
        let edited = candidate.applied_to(code);
        assert!(!parsed("java", &edited).1.has_error(), "{edited}");
    }
}

#[test]
fn a_variable_is_not_taken_for_the_member_of_the_same_name() {
    let code = "int f(P p) { int second = 0; return g(second, p.second); }";
    let (cpp, syntax) = parsed("cpp", code);
    let swapped = swaps::tokens(&Outline::new(&syntax, cpp).unwrap());
    let texts = Vec::from_iter(swapped.iter().map(|it| it.applied_to(code)));
    assert_eq!(texts, [code.replace("p.second", "p.first")]);
}

#[test]
fn deleting_one_debug_print_counts_as_a_silence() {
    let (python, syntax) = parsed("py", "print(a)\nprint(b)\n");
    assert!(candidates(&syntax, python).unwrap().iter().all(|it| it.idea != Idea::Delete));
}

#[test]
fn only_what_nothing_names_is_left_out() {
    let code = "#define GO go()\nint far() { return 1; }\nint go() { return far(); }\nint idle() { return idle(); }\nint main() { GO; }\n";
    let (c, syntax) = parsed("c", code);
    let in_use = without_unused_code(&syntax, c.dialect().unwrap());
    assert_eq!(in_use, code.replace("int idle() { return idle(); }", &" ".repeat(29)));
}
