//! Unpacks a zip that nobody vouches for.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

use super::decode::decode;
use super::read::{MAX_BYTES, extension};
use super::write::portable_name;
use crate::phrase::{Phrase, phrase};

const MOST_ENTRIES: usize = 200_000;
const DEEPEST_PATH: usize = 32;
const MEGABYTE: u64 = 1 << 20;
/// What the wanted files of an archive may add up to, and those of an archive inside one.
pub(super) const OUTER_LIMIT: u64 = 2048 * MEGABYTE;
pub(super) const INNER_LIMIT: u64 = 64 * MEGABYTE;
const LARGEST_INNER_ARCHIVE: u64 = 256 * MEGABYTE;

/// An entry's name, and what became of it.
pub(crate) type Member = (PathBuf, Content);

pub(crate) enum Content {
    Folder,
    Unwanted,
    Unpacked(PathBuf),
    Refused(Phrase),
}

/// Unpacks the files that `is_wanted` into `folder`, and takes their size from `room`.
/// The error is why the whole archive is refused.
pub(crate) fn unpack(
    archive: &Path,
    folder: &Path,
    room: &mut u64,
    is_wanted: &dyn Fn(&Path) -> bool,
) -> Result<Vec<Member>, Phrase> {
    let unreadable = |cause: &dyn std::fmt::Display| {
        phrase!("the archive cannot be read: {cause}", "압축 파일을 읽을 수 없습니다: {cause}")
    };
    let file = File::open(archive).map_err(|cause| unreadable(&cause))?;
    let mut zip = ZipArchive::new(BufReader::new(file)).map_err(|cause| unreadable(&cause))?;
    if zip.len() > MOST_ENTRIES {
        return Err(phrase!(
            "the archive has over {MOST_ENTRIES} entries",
            "압축 파일의 항목이 {MOST_ENTRIES}개를 넘습니다"
        ));
    }

    let mut entries = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(|cause| unreadable(&cause))?;
        entries.push((entry.name_raw().to_vec(), entry.size(), entry.is_dir(), entry.is_symlink()));
    }
    let names = decode_names(entries.iter().map(|(name, ..)| &name[..]));
    let mut members = Vec::new();
    let mut planned = Vec::new();
    for (index, (name, (_, size, is_folder, is_link))) in names.iter().zip(entries).enumerate() {
        let parts: Vec<_> =
            name.split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect();
        let path: PathBuf = parts
            .iter()
            .map(|part| if *part == ".." { "_".to_owned() } else { part.replace(':', "_") })
            .collect();
        let largest = if extension(&path) == "zip" { LARGEST_INNER_ARCHIVE } else { MAX_BYTES };
        let content = if parts.contains(&"..") || parts.len() > DEEPEST_PATH {
            let path: PathBuf = parts
                .iter()
                .filter(|part| **part != "..")
                .map(|part| part.replace(':', "_"))
                .collect();
            members.push((
                path,
                Content::Refused(phrase!(
                    "its path leads out of its folder, or too deep",
                    "경로가 폴더 밖을 가리키거나 너무 깊습니다"
                )),
            ));
            continue;
        } else if is_folder || parts.is_empty() {
            Content::Folder
        } else if is_link {
            Content::Refused(phrase!(
                "it is a link, which is not followed",
                "링크는 따라가지 않습니다"
            ))
        } else if !is_wanted(&path) {
            Content::Unwanted
        } else if size > largest {
            let limit = largest / MEGABYTE;
            Content::Refused(phrase!(
                "it is larger than the limit of {limit} MB",
                "제한인 {limit} MB보다 큽니다"
            ))
        } else {
            planned.push((index, path, size));
            continue;
        };
        members.push((path, content));
    }

    let limit = *room / MEGABYTE;
    *room = room.checked_sub(planned.iter().map(|(.., size)| size).sum()).ok_or_else(|| {
        phrase!(
            "the archive unpacks to more than the limit of {limit} MB",
            "압축을 풀면 제한인 {limit} MB를 넘습니다"
        )
    })?;
    for (index, path, size) in planned {
        let unpacked = zip
            .by_index(index)
            .map_err(io::Error::other)
            .and_then(|entry| copy(entry, size, folder, &path, index));
        members.push((
            path,
            unpacked.map_or_else(|cause| Content::Refused(unreadable(&cause)), Content::Unpacked),
        ));
    }
    members.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(members)
}

/// A name alone is too short to tell its encoding by, so all those that are not UTF-8 are decoded together.
fn decode_names<'a>(names: impl Iterator<Item = &'a [u8]> + Clone) -> Vec<String> {
    let legacy = names.clone().filter(|name| std::str::from_utf8(name).is_err());
    let one_a_line: Vec<u8> = legacy
        .flat_map(|name| name.iter().copied().filter(|&byte| byte != b'\n').chain([b'\n']))
        .collect();
    let decoded = decode(&one_a_line).text;
    let mut decoded = decoded.split('\n');
    names
        .map(|name| {
            std::str::from_utf8(name)
                .unwrap_or_else(|_| decoded.next().unwrap_or_default())
                .nfc()
                .collect()
        })
        .collect()
}

/// Writes no more than the `size` that was declared.
fn copy(
    entry: impl Read,
    size: u64,
    folder: &Path,
    name: &Path,
    index: usize,
) -> io::Result<PathBuf> {
    let mut path: PathBuf = [folder.to_owned()]
        .into_iter()
        .chain(name.iter().map(|part| portable_name(&part.to_string_lossy()).into()))
        .collect();
    fs::create_dir_all(path.with_file_name(""))?;
    if path.exists() {
        // Two names that this system takes for one.
        path.set_file_name(format!("{index}-{}", path.file_name().unwrap_or_default().display()));
    }
    let written = io::copy(&mut entry.take(size + 1), &mut File::create_new(&path)?)?;
    if written > size {
        fs::remove_file(&path)?;
        return Err(io::Error::other("an entry is larger than it declares"));
    }
    Ok(path)
}
