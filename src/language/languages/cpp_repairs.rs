//! Which second try a C++ compiler's messages call for. Each build is slow, so a plain mistake gets none.

use super::c_family;
use super::cpp::EVERYTHING;
use crate::language::adapt::source::Source;
use crate::language::definition::Repair;
use crate::oracle::pattern::pattern;
use crate::oracle::phrase::phrase;

const NEWER_STANDARD: &str = "-std=gnu++2a";
/// MinGW 8.1 cannot compile this header, which its header of everything includes.
const WITHOUT_FILESYSTEM: &str = "-D_GLIBCXX_FILESYSTEM";
const INCLUDE_EVERYTHING: &str = "-include bits/stdc++.h";

/// An error that is about a name, operator or initialiser that came with C++20.
const NEEDS_CPP20: &str = concat!(
    r"(?i:\+\+2[0a])|error: .*(<=>|operator!=|compound expression|\b(ranges|views|span|contains|ssize",
    r"|erase_if|popcount|midpoint|concept|requires|consteval|format|starts_with|ends_with|bit_cast",
    r"|to_array|numbers)\b|.erase. (is not a member|was not declared))|allocator.*error: no matching",
);

/// The names from the standard library that a solution may use without `std::`.
const LIBRARY_NAMES: &str = "\
    cin cout cerr endl flush ws getline ios ios_base istream ostream ifstream ofstream fstream \
    stringstream istringstream ostringstream setw setfill setprecision \
    printf scanf puts getchar putchar fgets sscanf sprintf fprintf fscanf freopen fopen fclose setbuf \
    FILE EOF stdin stdout stderr NULL size_t int8_t int16_t int32_t int64_t uint8_t uint16_t \
    uint32_t uint64_t INT_MAX INT_MIN UINT_MAX LONG_MAX LLONG_MAX LLONG_MIN numeric_limits assert \
    malloc calloc realloc free exit atoi atol strtol system rand srand qsort abs fabs pow sqrt floor \
    ceil round memset memcpy memmove memcmp strlen strcmp strcpy strcat strchr strtok isdigit \
    isalpha isspace toupper tolower \
    string string_view to_string stoi stol stoll array vector deque list queue priority_queue stack \
    set multiset map multimap unordered_set unordered_map bitset pair tuple make_pair make_tuple tie \
    get ignore optional nullopt complex function greater less hash unique_ptr shared_ptr \
    make_unique make_shared move swap exchange begin end next prev advance distance back_inserter \
    min max minmax clamp min_element max_element sort stable_sort reverse rotate unique find find_if \
    count count_if any_of all_of none_of for_each fill fill_n copy copy_n copy_if transform remove \
    remove_if replace equal binary_search lower_bound upper_bound accumulate iota gcd";

pub(super) fn repair_for(source: &Source, messages: &str) -> Option<Repair> {
    // The judge's compiler accepts this code unchanged, so the repair carries no warning. The same
    // holds for cleared arrays below.
    if messages.contains("fs_path.h") && !source.flags.contains(&WITHOUT_FILESYSTEM) {
        return Some(Repair { is_certain: true, ..source.with_flag(WITHOUT_FILESYSTEM).into() });
    }
    // More headers may bring more clashes, and names are changed only once.
    let repaired = with_arrays_cleared(source, messages)
        .or_else(|| with_newer_standard(source, messages))
        .or_else(|| with_every_header(source, messages))
        .or_else(|| c_family::without_clashes(source, messages));
    repaired.map(Repair::from)
}

/// GCC takes `int a[n] = {0};`, and clang does not.
fn with_arrays_cleared(source: &Source, messages: &str) -> Option<Source> {
    let mut edits = Vec::new();
    for declarator in source.syntax.of_kind(&["init_declarator"]) {
        let (Some(array), Some(value), Some(declaration)) =
            (declarator.child("declarator"), declarator.child("value"), declarator.parent())
        else {
            continue;
        };
        let place = format!("{}:{}:", source.file_name, declarator.line());
        let is_refused = messages
            .lines()
            .any(|line| line.contains(&place) && line.contains("variable-sized object"));
        let is_zero = pattern(r"^\{([\s{},0]|false)*\}$").is_match(value.text());
        if is_refused
            && is_zero
            && let Some(name) = array.subtree().find(|word| word.kind() == "identifier")
        {
            let (name, end) = (name.text(), declaration.span().end);
            edits.push((array.span().end..value.span().end, String::new()));
            edits.push((end..end, format!(" __builtin_memset({name}, 0, sizeof {name});")));
        }
    }
    (!edits.is_empty()).then(|| source.edited(edits))
}

fn with_newer_standard(source: &Source, messages: &str) -> Option<Source> {
    if source.flags.contains(&NEWER_STANDARD) || !pattern(NEEDS_CPP20).is_match(messages) {
        return None;
    }
    let message = phrase!(
        "the program needs C++20; submitted as C++17, it is a compile error",
        "C++20이 필요한 프로그램입니다. C++17로 제출하면 컴파일 에러입니다"
    );
    Some(source.with_flag(NEWER_STANDARD).warned("cpp20", message))
}

/// Libraries differ in which headers include which.
fn with_every_header(source: &Source, messages: &str) -> Option<Source> {
    let has_everything =
        source.text().contains(EVERYTHING) || source.flags.contains(&INCLUDE_EVERYTHING);
    if has_everything || !messages.replace(['‘', '’'], "'").lines().any(misses_a_header) {
        return None;
    }
    let message = phrase!(
        "the program uses something whose header it does not include; whether a judge builds it depends on its library",
        "#include하지 않은 헤더의 기능을 씁니다. 채점 서버의 라이브러리에 따라 컴파일 에러가 날 수 있습니다"
    );
    Some(source.with_flag(INCLUDE_EVERYTHING).warned("missing-include", message))
}

fn misses_a_header(message: &str) -> bool {
    let names_the_library = pattern(concat!(
        r"forget to '#include|(member of|in namespace) 'std'|'std::\w+' has not been declared",
        r"|std::.*incomplete type|(incomplete type|undefined template) '(\w+ )?std::",
    ));
    let is_undeclared = pattern(
        "not (been )?declared|undeclared identifier|does not name a|no template named|unknown type name|no matching function",
    );
    // It is there, and lacks only its `std::`.
    if message.contains("did you mean 'std::") {
        return false;
    }
    if names_the_library.is_match(message) {
        return true;
    }
    let Some(name) = pattern(r"'(\w+)").captures(message) else { return false };
    is_undeclared.is_match(message) && LIBRARY_NAMES.split(' ').any(|known| known == &name[1])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::languages::cpp::CPP;

    /// The warning of the repair that an error calls for.
    fn repair_after(error: &str) -> Option<&'static str> {
        let source = Source::new(CPP.profile.grammar, "main.cpp", "int time, a;");
        let repair = repair_for(&source, &format!("main.cpp:1:1: error: {error}"))?;
        Some(repair.source.warnings[0].code)
    }

    #[test]
    fn each_repair_needs_its_own_message() {
        for (error, code) in [
            ("‘sort’ was not declared in this scope; did you mean ‘qsort’?", "missing-include"),
            ("no template named 'queue'", "missing-include"),
            ("‘rare_name’ is not a member of ‘std’", "missing-include"),
            ("aggregate ‘std::stringstream words’ has incomplete type", "missing-include"),
            ("‘class std::set<int>’ has no member named ‘contains’", "cpp20"),
            ("‘std::ranges’ has not been declared", "cpp20"),
            (
                "‘int time’ redeclared as different kind of entity\n/usr/include/time.h:76",
                "name-clash",
            ),
        ] {
            assert_eq!(repair_after(error), Some(code), "{error}");
        }
    }

    #[test]
    fn a_plain_mistake_is_not_built_again() {
        for error in [
            "‘mx’ was not declared in this scope; did you mean ‘max’?",
            "‘cin’ was not declared in this scope; did you mean ‘std::cin’?",
            "no matching function for call to ‘std::vector<int>::push_back(int, int)’",
            "expected ‘;’ before ‘return’",
            "redefinition of ‘a’",
        ] {
            assert_eq!(repair_after(error), None, "{error}");
        }
    }

    #[test]
    fn only_an_array_of_zeros_that_the_compiler_refused_is_cleared_by_hand() {
        let code = "void f(int n) {\nint a[n][n] = {0,}, b[n] = {1};\nint c[3] = {};\n}";
        let source = Source::new(CPP.profile.grammar, "main.cpp", code);
        let messages = "main.cpp:2:7: error: variable-sized object may not be initialized";
        assert_eq!(
            with_arrays_cleared(&source, messages).unwrap().text(),
            "void f(int n) {\nint a[n][n], b[n] = {1}; __builtin_memset(a, 0, sizeof a);\nint c[3] = {};\n}"
        );
    }
}
