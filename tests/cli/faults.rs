//! Wrong programs that are not misreadings: each is the Python example with one slip.

use serde_json::json;

use crate::support::{edited, judge, need, size};

const APPLES: &str = "apples = {tuple(map(int, input().split())) for _ in range(int(input()))}";
const LISTED: &str = "[tuple(map(int, input().split())) for _ in range(int(input()))]";
const TURN: &str = "    turns[int(x)] = letter";
const WALL: &str = "1 <= head[0] <= n and 1 <= head[1] <= n";
const HIT: &str = "if head in covered:";
const EAT: &str = "if head in apples:";
const REMOVE: &str = "apples.remove(head)";
const FREE: &str = "covered.discard(body.popleft())";
const STEER: &str = "if second in turns:";
const TICK: &str = "    second += 1";

/// A name, the edits, and the size that the counterexample must not exceed.
type Fault = (&'static str, Vec<(&'static str, String)>, usize);

fn faults() -> Vec<Fault> {
    let one = |old, new: &str| vec![(old, new.to_owned())];
    let keyed = |key: &str| format!("key = lambda c: {key}\n    if key(head) in map(key, body):");
    vec![
        ("hundredth-apple-lost", one(APPLES, &format!("apples = set({LISTED}[:99])")), 118),
        ("first-apple-lost-when-many", one(APPLES, &format!("apples = set({LISTED}[-64:])")), 81),
        ("one-apple-a-row", one(APPLES, &format!("apples = set(dict({LISTED}).items())")), 12),
        ("apples-only-in-listed-order", vec![(APPLES, format!("apples = {LISTED}")), (EAT, "if apples[:1] == [head]:".into())], 12),
        ("apple-in-last-column-lost", one(EAT, "if head in apples and head[1] < 100:"), 208),
        ("apple-in-far-corner-lost", one(EAT, "if head in apples and head != (n, n):"), 12),
        ("apple-on-diagonal-lost-far-out", one(EAT, "if head in apples and not head[0] == head[1] > 9:"), 37),
        ("no-eating-after-last-turn", one(EAT, "if head in apples and second <= max(turns):"), 17),
        ("no-eating-in-first-second", one(EAT, "if head in apples and second > 1:"), 12),
        ("eating-removes-mirror-apple", one(REMOVE, "apples -= {head, head[::-1]}"), 12),
        ("last-apple-stays", one(REMOVE, "len(apples) > 1 and apples.remove(head)"), 18),
        ("hundredth-turn-lost", one(TURN, "    if len(turns) < 99: turns[int(x)] = letter"), 204),
        ("time-has-three-digits", one(TURN, "    turns[int(x[:3])] = letter"), 146),
        ("time-is-a-byte", one(TURN, "    turns[int(x) % 256] = letter"), 5),
        ("table-of-10000-turns", one(TURN, "    turns[range(10000)[int(x)]] = letter"), 5),
        ("second-of-two-quick-turns-lost", one(STEER, "if second in turns and second - 1 not in turns:"), 8),
        ("fifth-left-in-a-row-lost", one(STEER, "if second in turns and any(turns.get(second - i) != 'L' for i in range(5)):"), 19),
        ("heading-underflows-after-nine-lefts", one(STEER, "assert sum(1 if c == 'L' else -1 for x, c in turns.items() if x <= second) < 9\n    if second in turns:"), 27),
        ("heading-overflows-after-many-lefts", one(STEER, "if second in turns:\n        assert sum(1 if c == 'L' else -1 for x, c in turns.items() if x <= second) < 40"), 89),
        ("reads-past-the-last-turn", one(TICK, "    second += 1\n    min(x for x in turns if x >= second)"), 5),
        ("clock-stops-at-9999", one("while True:", "while second < 9999:"), 10_200),
        ("recursion-a-second", one(TICK, "    second += 1\n    assert second < 998"), 1_064),
        ("gives-up-long-after-last-turn", one("while True:", "while second < max(turns) + 99:"), 202),
        ("no-top-wall", one(WALL, "0 <= head[0] <= n and 1 <= head[1] <= n"), 5),
        ("board-of-99-rows", one(WALL, "1 <= head[0] <= min(n, 99) and 1 <= head[1] <= n"), 202),
        ("queue-of-99-cells", one(EAT, "if head in apples and len(body) < 100:"), 228),
        ("only-64-segments-checked", one(HIT, "if head in list(body)[-64:]:"), 152),
        ("newest-segments-not-checked", one(HIT, "if head in list(body)[:-4] or head == body[0]:"), 15),
        ("no-collision-after-last-turn", one(HIT, "if head in covered and second <= max(turns) + 1:"), 17),
        ("digits-concatenated", one(HIT, &keyed("f'{c[0]}{c[1]}'")), 63),
        ("row-stride-of-99", one(HIT, &keyed("c[0] * 99 + c[1]")), 401),
        ("substring-search", one(HIT, "if '%d,%d' % head in ' '.join('%d,%d' % c for c in body):"), 40),
        ("tail-lingers-a-second", vec![(FREE, "gone = body.popleft(); covered = set(body) | {gone}".into())], 12),
        ("full-board-ends-the-game", one("while True:", "while len(body) < n * n:"), 11),
        ("repeated-state-ends-the-game", vec![("second = 0", "second = 0; seen = []".into()), (STEER, "seen.append((head, down, right))\n    if len(seen) < 400 and seen.count(seen[-1]) > 9: break\n    if second in turns:".into())], 76),
        ("no-apples-crashes", one("turns = {}", "turns = {}; max(apples)"), 5),
    ]
}

#[test]
#[ignore = "slow"]
fn a_default_run_catches_each_and_names_no_misreading() {
    need!("python3");
    for (name, edits, at_most) in faults() {
        let edits: Vec<_> = edits.iter().map(|(old, new)| (*old, new.as_str())).collect();
        let report = judge("a.py", edited("snake.py", &edits), "");
        let [reached, runs] = [&report["counterexample"]["size"], &report["runs"]];
        println!("{name}: size {reached}, {runs} runs, {}", report["pattern"]);
        let found = report["counterexample"]["input"]
            .as_str()
            .unwrap_or_else(|| panic!("{name} was missed"));
        assert!(size(found) <= at_most, "{name}: {report}");
        // This one is a misreading, written another way.
        let named = Some("one-cell-too-long").filter(|_| name == "tail-lingers-a-second");
        assert_eq!(report["diagnosis"], json!(named.as_slice()), "{name}");
    }
}
