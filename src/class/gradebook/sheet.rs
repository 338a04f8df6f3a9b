//! A CSV file that is read, changed in a few cells, and written back.

use std::io::{self, Write};

use crate::files::decode::{Encoding, decode};
use crate::oracle::pattern::pattern;
use crate::oracle::phrase::{Phrase, phrase};

pub(super) struct Sheet {
    /// The headings, then the other rows. All have one length.
    pub rows: Vec<Vec<String>>,
    delimiter: u8,
    terminator: csv::Terminator,
    /// Excel needs a byte order mark to read UTF-8. Both importers take a file with or without one.
    needs_bom: bool,
}

impl Sheet {
    /// The error is why the file is no table.
    pub fn read(bytes: &[u8]) -> Result<Self, Phrase> {
        if bytes.starts_with(b"PK\x03\x04") {
            return Err(phrase!(
                "it is a workbook or a zip; give the CSV file that the course system exports",
                "엑셀 통합 문서나 zip입니다. 강좌 시스템에서 내보낸 CSV 파일을 지정하세요"
            ));
        }
        let decoded = decode(bytes);
        let text = &decoded.text;
        // Where a comma is the decimal point, Excel and Canvas put semicolons between cells.
        let headings = text.trim_start().lines().next().unwrap_or_default();
        let count = |delimiter: &u8| headings.matches(char::from(*delimiter)).count();
        let delimiter = [b'\t', b';', b','].into_iter().max_by_key(count).unwrap_or(b',');

        let mut reader = csv::ReaderBuilder::new();
        reader.has_headers(false).flexible(true).delimiter(delimiter);
        let mut rows: Vec<Vec<String>> = Vec::new();
        for record in reader.from_reader(text.as_bytes()).into_records() {
            let record = record.map_err(|cause| Phrase::verbatim(cause.to_string()))?;
            if record.iter().all(|cell| cell.trim().is_empty()) {
                continue;
            }
            let (row, cells) = (rows.len() + 1, record.len());
            let columns = rows.first().map_or(cells, Vec::len);
            if cells != columns {
                return Err(phrase!(
                    "row {row} has {cells} cells, but the first has {columns}; export it again",
                    "{row}행의 칸은 {cells}개인데 첫 행은 {columns}개입니다. 다시 내보내세요"
                ));
            }
            rows.push(record.iter().map(str::to_owned).collect());
        }
        if rows.is_empty() {
            return Err(phrase!("it is empty", "비어 있습니다"));
        }
        let has_crlf = text.split('\n').next().is_some_and(|line| line.ends_with('\r'));
        Ok(Self {
            rows,
            // Canvas imports no tabs.
            delimiter: if delimiter == b'\t' { b',' } else { delimiter },
            terminator: if has_crlf { csv::Terminator::CRLF } else { csv::Terminator::Any(b'\n') },
            needs_bom: decoded.encoding != Encoding::Utf8,
        })
    }

    /// The columns whose whole heading matches the regex `headings`, in any case.
    pub fn columns(&self, headings: &'static str) -> impl Iterator<Item = usize> {
        let whole = pattern(&format!("(?i)^(?:{headings})$"));
        (0..self.rows[0].len()).filter(move |&column| whole.is_match(self.rows[0][column].trim()))
    }

    pub fn column(&self, headings: &'static str) -> Option<usize> {
        self.columns(headings).next()
    }

    /// In UTF-8, which is all that Canvas imports.
    pub fn write(&self, mut file: impl Write) -> io::Result<()> {
        if self.needs_bom {
            file.write_all("\u{feff}".as_bytes())?;
        }
        let mut writer = csv::WriterBuilder::new()
            .delimiter(self.delimiter)
            .terminator(self.terminator)
            .from_writer(file);
        for row in &self.rows {
            writer.write_record(row)?;
        }
        writer.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written_back(bytes: &[u8]) -> Result<String, String> {
        let mut written = Vec::new();
        Sheet::read(bytes).map_err(|why| why.en)?.write(&mut written).unwrap();
        Ok(String::from_utf8(written).unwrap())
    }

    #[test]
    fn a_sheet_is_written_back_as_it_was() {
        for text in ["a,b\n\"x, y\",007\n", "\u{feff}a;b\r\n\"=1\n2\";2,5\r\n"] {
            assert_eq!(written_back(text.as_bytes()).unwrap(), text);
        }
    }

    #[test]
    fn what_excel_saves_is_written_as_an_importer_needs_it() {
        let (korean, ..) = encoding_rs::EUC_KR.encode("식별자,성적\n참가자1,\n,\n\n");
        let utf16 = "\u{feff}식별자\t성적\n참가자1\t".encode_utf16().flat_map(u16::to_le_bytes);
        for bytes in [korean.into_owned(), utf16.collect()] {
            assert_eq!(written_back(&bytes).unwrap(), "\u{feff}식별자,성적\n참가자1,\n");
        }
    }

    #[test]
    fn a_file_that_is_no_whole_table_is_refused_with_the_cause() {
        for (text, cause) in [("", "empty"), ("PK\x03\x04", "workbook"), ("a,b\n1", "row 2 has 1")]
        {
            assert!(written_back(text.as_bytes()).unwrap_err().contains(cause), "{text}");
        }
    }
}
