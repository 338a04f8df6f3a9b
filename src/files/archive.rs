//! Unpacks a zip that nobody vouches for.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rawzip::extra_fields::ExtraFieldId;
use rawzip::{CompressionMethod, FileReader, ZipArchive, ZipArchiveEntryWayfinder};

use super::archive_names::{Paths, RawName, decoded};
use super::read::{MAX_BYTES, extension};
use super::write::portable_name;
use crate::oracle::phrase::{Phrase, phrase};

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

/// Archives that are not read.
const OTHER_FORMATS: [&str; 9] = ["7z", "egg", "alz", "rar", "tar", "gz", "tgz", "bz2", "xz"];

struct ZipEntry {
    place: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    size: u64,
    is_link: bool,
    is_encrypted: bool,
}

/// What to do with `path`, if it is an archive in another format than zip.
pub(crate) fn other_format(path: &Path) -> Option<Phrase> {
    let format = extension(path);
    OTHER_FORMATS.contains(&format.as_str()).then(|| {
        phrase!(
            "a .{format} archive cannot be read; unpack it, or pack it again as a .zip",
            ".{format} 압축 파일은 읽을 수 없습니다. 압축을 풀거나 .zip으로 다시 압축하세요"
        )
    })
}

fn unreadable(cause: impl std::fmt::Display) -> Phrase {
    phrase!(
        "the archive cannot be read ({cause}); unpack it by hand, or ask for it again",
        "압축 파일을 읽을 수 없습니다({cause}). 직접 풀거나 다시 받으세요"
    )
}

/// Unpacks the files that `is_wanted` into `folder`, and takes their size from `room`.
/// The error is why the whole archive is refused.
pub(crate) fn unpack(
    archive: &Path,
    folder: &Path,
    room: &mut u64,
    is_wanted: &dyn Fn(&Path) -> bool,
) -> Result<Vec<Member>, Phrase> {
    let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
    let zip = ZipArchive::from_file(File::open(archive).map_err(unreadable)?, &mut buffer)
        .map_err(unreadable)?;
    let (names, entries) = list(&zip, &mut buffer)?;

    let (mut members, mut planned, mut paths) = (Vec::new(), Vec::new(), Paths::default());
    for (name, entry) in names.iter().zip(entries) {
        let mut parts: Vec<_> =
            name.split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect();
        let is_stray = parts.contains(&"..") || parts.len() > DEEPEST_PATH;
        parts.retain(|&part| part != "..");
        parts.truncate(DEEPEST_PATH);
        let is_folder = name.ends_with(['/', '\\']) || parts.is_empty();
        let path = PathBuf::from_iter(paths.assign(&parts, is_folder));
        if is_stray {
            let reason = phrase!(
                "its path leads out of its folder, or too deep",
                "경로가 폴더 밖을 가리키거나 너무 깊습니다"
            );
            members.push((path, Content::Refused(reason)));
        } else if is_folder {
            members.push((path, Content::Folder));
        } else if !entry.is_link && !is_wanted(&path) {
            members.push((path, Content::Unwanted));
        } else if let Some(reason) = refusal(&entry, &path) {
            members.push((path, Content::Refused(reason)));
        } else {
            planned.push((path, entry));
        }
    }

    let limit = *room / MEGABYTE;
    *room =
        room.checked_sub(planned.iter().map(|(_, entry)| entry.size).sum()).ok_or_else(|| {
            phrase!(
                "the archive unpacks to more than the limit of {limit} MB",
                "압축을 풀면 제한인 {limit} MB를 넘습니다"
            )
        })?;
    for (index, (path, entry)) in planned.into_iter().enumerate() {
        let unpacked = open(&zip, &entry)
            .and_then(|contents| copy(contents, entry.size, folder, &path, index));
        members.push((
            path,
            unpacked.map_or_else(|cause| Content::Refused(unreadable(cause)), Content::Unpacked),
        ));
    }
    members.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(members)
}

/// The text of the entry called `name`, in an archive that a compiler made.
pub(crate) fn read_entry(archive: &Path, name: &str) -> Option<String> {
    let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
    let zip = ZipArchive::from_file(File::open(archive).ok()?, &mut buffer).ok()?;
    let (names, entries) = list(&zip, &mut buffer).ok()?;
    let index = names.iter().position(|listed| listed == name)?;
    io::read_to_string(open(&zip, &entries[index]).ok()?.take(MAX_BYTES)).ok()
}

/// Every entry, even those that share a name.
fn list(
    zip: &ZipArchive<FileReader>,
    buffer: &mut [u8],
) -> Result<(Vec<String>, Vec<ZipEntry>), Phrase> {
    let (mut names, mut entries) = (Vec::new(), Vec::new());
    let mut records = zip.entries(buffer);
    while let Some(record) = records.next_entry().map_err(unreadable)? {
        if entries.len() == MOST_ENTRIES {
            return Err(phrase!(
                "the archive has over {MOST_ENTRIES} entries",
                "압축 파일의 항목이 {MOST_ENTRIES}개를 넘습니다"
            ));
        }
        let name = RawName {
            bytes: record.file_path().as_ref().to_vec(),
            is_flagged: record.flags().is_utf8(),
        };
        let unicode_path =
            record.extra_fields().find(|(id, _)| *id == ExtraFieldId::INFO_ZIP_UNICODE_PATH);
        names.push(unicode_path.and_then(|(_, field)| name.in_unicode(field)).unwrap_or(name));
        entries.push(ZipEntry {
            place: record.wayfinder(),
            method: record.compression_method(),
            size: record.uncompressed_size_hint(),
            is_link: record.mode().is_symlink(),
            is_encrypted: record.flags().is_encrypted(),
        });
    }
    Ok((decoded(&names), entries))
}

fn refusal(entry: &ZipEntry, path: &Path) -> Option<Phrase> {
    let largest = if extension(path) == "zip" { LARGEST_INNER_ARCHIVE } else { MAX_BYTES };
    let limit = largest / MEGABYTE;
    if entry.is_link {
        Some(is_a_link())
    } else if entry.is_encrypted {
        Some(phrase!(
            "it has a password; unpack it by hand",
            "암호가 걸려 있습니다. 직접 압축을 푸세요"
        ))
    } else if entry.size > largest {
        Some(phrase!("it is larger than the limit of {limit} MB", "제한인 {limit} MB보다 큽니다"))
    } else {
        None
    }
}

fn open<'a>(zip: &'a ZipArchive<FileReader>, entry: &ZipEntry) -> io::Result<impl Read + use<'a>> {
    let stored = zip.get_entry(entry.place).map_err(io::Error::other)?;
    let contents: Box<dyn Read> = match entry.method {
        CompressionMethod::STORE => Box::new(stored.reader()),
        CompressionMethod::DEFLATE => Box::new(flate2::read::DeflateDecoder::new(stored.reader())),
        CompressionMethod::DEFLATE64 => Box::new(deflate64::Deflate64Decoder::new(stored.reader())),
        other => {
            return Err(io::Error::other(format!(
                "it is compressed with {}",
                other.name().unwrap_or("an unknown method")
            )));
        }
    };
    Ok(stored.verifying_reader(contents))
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
        // The file system takes two entries' names for the same one, as when it ignores case.
        path.set_file_name(format!("{index}-{}", path.file_name().unwrap_or_default().display()));
    }
    let written = io::copy(&mut entry.take(size + 1), &mut File::create_new(&path)?)?;
    if written > size {
        fs::remove_file(&path)?;
        return Err(io::Error::other("an entry is larger than it declares"));
    }
    Ok(path)
}

pub(crate) fn is_a_link() -> Phrase {
    phrase!("it is a link, which is not followed", "링크는 따라가지 않습니다")
}
