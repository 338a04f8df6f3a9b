//! The benchmark of engine bugs edits the engines' source, so it must keep up with that.

#[path = "../benches/engine_bugs/bugs.rs"]
#[expect(dead_code, reason = "only the benchmark plants them")]
mod bugs;

#[test]
fn each_bug_has_one_place_in_its_engine() {
    for bug in bugs::BUGS {
        let path = format!("{}/{}", env!("CARGO_MANIFEST_DIR"), bug.file());
        let code = std::fs::read_to_string(path).unwrap();
        assert_eq!(code.matches(bug.right).count(), 1, "{}", bug.name);
    }
}
