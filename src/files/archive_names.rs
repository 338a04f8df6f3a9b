//! The names of an archive's entries, as text, with no two alike.

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::decode::decode;

pub(super) struct RawName {
    pub bytes: Vec<u8>,
    /// Whether the archive says that it is UTF-8. A Mac does not say so, though it is.
    pub is_flagged: bool,
}

impl RawName {
    /// The name in an entry's Unicode path field, which holds a version, a checksum and UTF-8.
    /// The checksum is of the plain name, and no longer fits if the entry was renamed since.
    pub fn in_unicode(&self, field: &[u8]) -> Option<Self> {
        let (checksum, name) = field.strip_prefix(&[1])?.split_first_chunk()?;
        let is_current = u32::from_le_bytes(*checksum) == rawzip::crc32(&self.bytes);
        (is_current && !name.is_empty()).then(|| Self { bytes: name.to_vec(), is_flagged: true })
    }
}

/// A name alone is too short to tell its encoding by, so those without the flag are decided together.
pub(super) fn decoded(names: &[RawName]) -> Vec<String> {
    let unflagged = names.iter().filter(|name| !name.is_flagged);
    let lines = unflagged
        .flat_map(|name| name.bytes.iter().copied().filter(|&byte| byte != b'\n').chain([b'\n']));
    let together = decode(&lines.collect::<Vec<_>>()).text;
    let mut together = together.split('\n');
    let text = |name: &RawName| match name.is_flagged {
        true => String::from_utf8_lossy(&name.bytes).into_owned(),
        false => together.next().unwrap_or_default().to_owned(),
    };
    names.iter().map(text).collect()
}

/// Gives each entry a path of its own. Where two would be alike, the later gets `~2` and so on.
#[derive(Default)]
pub(super) struct Paths {
    /// The path that was given to each folder, by its parts as they are spelt in the archive.
    folders: HashMap<Vec<String>, Vec<String>>,
    taken: HashSet<Vec<String>>,
}

impl Paths {
    pub fn assign(&mut self, parts: &[&str], is_folder: bool) -> Vec<String> {
        let mut path = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            if index + 1 == parts.len() && !is_folder {
                return self.unused(path, part);
            }
            let spelling: Vec<_> = parts[..=index].iter().map(|part| part.to_string()).collect();
            path = match self.folders.get(&spelling) {
                Some(known) => known.clone(),
                None => self.unused(path, part),
            };
            self.folders.insert(spelling, path.clone());
        }
        path
    }

    fn unused(&mut self, folder: Vec<String>, name: &str) -> Vec<String> {
        let name: String = name.replace(':', "_").nfc().collect();
        let (stem, ending) =
            name.split_at(name.find('.').filter(|&dot| dot > 0).unwrap_or(name.len()));
        // Counting up from 2 would be slow when thousands share a name. So after 3 it jumps to the
        // number of paths so far, which is nearly always free.
        let numbers = [2, 3].into_iter().chain(self.taken.len()..);
        for choice in
            [name.clone()].into_iter().chain(numbers.map(|copy| format!("{stem}~{copy}{ending}")))
        {
            let path = [&folder[..], &[choice]].concat();
            if self.taken.insert(path.clone()) {
                return path;
            }
        }
        unreachable!("there is no end to the numbers")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_archive_as_a_whole_tells_cp949_from_a_macs_utf8() {
        let read = |names: &[&[u8]]| {
            decoded(&Vec::from_iter(
                names.iter().map(|name| RawName { bytes: name.to_vec(), is_flagged: false }),
            ))
        };
        assert_eq!(read(&[b"\xc8\xb2\xc3\xa2a", b"\xb9\xec"]), ["황창a", "뱀"]);
        for name in ["뱀/a.py", "\u{1100}\u{1161}", "josé.py", "plain"] {
            assert_eq!(read(&[name.as_bytes()]), [name]);
        }
    }

    #[test]
    fn a_common_name_in_cp949_is_read_even_alone() {
        for family in "김이박최정강조윤장임".chars() {
            for given in ["민준", "서연", "도윤", "지우", "하은", "현우", "철수", "영희"]
            {
                let name = format!("{family}{given}/snake.py");
                let bytes = encoding_rs::EUC_KR.encode(&name).0.into_owned();
                assert_eq!(decoded(&[RawName { bytes, is_flagged: false }]), [name]);
            }
        }
    }

    #[test]
    fn the_unicode_path_counts_unless_the_entry_was_renamed() {
        let field = [&[1], &rawzip::crc32(b"???").to_le_bytes()[..], "학생가".as_bytes()].concat();
        let read = |plain: &str, field: &[u8]| {
            let name = RawName { bytes: plain.into(), is_flagged: false };
            name.in_unicode(field).map(|name| decoded(&[name]).concat())
        };
        assert_eq!(read("???", &field).as_deref(), Some("학생가"));
        assert_eq!([read("renamed", &field), read("???", &field[..3])], [None, None]);
    }

    #[test]
    fn names_that_are_alike_or_only_look_so_get_paths_of_their_own() {
        let mut paths = Paths::default();
        let names = ["a.py", "a.py", "가/a.py", "\u{1100}\u{1161}/a.py", "가/b.py"];
        assert_eq!(
            names.map(|name| paths.assign(&Vec::from_iter(name.split('/')), false).join("/")),
            ["a.py", "a~2.py", "가/a.py", "가~2/a.py", "가/b.py"]
        );
    }
}
