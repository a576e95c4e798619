//! Opens files and standard input, and names them in errors.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use flate2::read::MultiGzDecoder;

use crate::arguments::{Files, Format};

/// Formats whose markup a rewrite of the raw text would damage.
const UNREAD_FORMATS: &str = "html htm xhtml xml csv tsv docx doc odt rtf pdf json";

#[derive(Clone, Copy)]
pub(crate) struct Input<'a> {
    /// `None` is standard input.
    pub path: Option<&'a Path>,
}

impl<'a> Input<'a> {
    pub fn new(path: &'a Path) -> Self {
        Self { path: (path != Path::new("-")).then_some(path) }
    }

    pub fn name(self) -> String {
        self.path.map_or("<stdin>".to_owned(), |path| path.display().to_string())
    }

    pub fn size(self) -> Option<u64> {
        let size = self.path?.metadata().ok()?.len();
        (size > 0 && !self.is_gzipped()).then_some(size)
    }

    pub fn is_gzipped(self) -> bool {
        self.path.and_then(Path::extension).is_some_and(|own| own.eq_ignore_ascii_case("gz"))
    }

    pub fn format(self, files: &Files) -> Result<Format> {
        let name = self.path.and_then(Path::file_name).unwrap_or_default().to_string_lossy();
        let name = name.to_lowercase();
        let extension = name.trim_end_matches(".gz").rsplit_once('.').map_or("", |(_, own)| own);
        Ok(match (files.from, extension) {
            (Some(format), _) => format,
            (_, "jsonl" | "ndjson") => Format::Jsonl,
            (_, "conllu") => Format::Conllu,
            (_, "ptb" | "mrg") => Format::Penn,
            (_, "signs") => Format::Signs,
            _ if plainly_text::listed(UNREAD_FORMATS, extension) => bail!(
                "{}: plainly does not read .{extension} files; save the text as .txt or .jsonl, \
                 or name the file's real format with --from",
                self.name()
            ),
            _ if files.field.is_some() || files.into.is_some() => {
                bail!("{}: --field and --into are for records; add --from jsonl", self.name())
            }
            _ => Format::Text,
        })
    }

    pub fn open(self) -> Result<Box<dyn BufRead>> {
        let Some(path) = self.path else { return Ok(Box::new(io::stdin().lock())) };
        if path.is_dir() {
            bail!("{}: this is a folder; name the files in it", self.name());
        }
        let file = File::open(path).map_err(|fault| self.unreadable(&fault))?;
        Ok(if self.is_gzipped() {
            Box::new(BufReader::new(MultiGzDecoder::new(file)))
        } else {
            Box::new(BufReader::new(file))
        })
    }

    pub fn read_text(self) -> Result<String> {
        let mut bytes = Vec::new();
        self.open()?.read_to_end(&mut bytes).map_err(|fault| self.unreadable(&fault))?;
        let text =
            plainly_formats::decode(&bytes).map_err(|fault| self.error(fault.line, fault))?;
        Ok(text.to_owned())
    }

    pub fn unreadable(self, fault: &io::Error) -> anyhow::Error {
        match fault.kind() {
            io::ErrorKind::NotFound => anyhow!("{}: no such file; check its name", self.name()),
            _ => anyhow!("{}: cannot read it: {fault}", self.name()),
        }
    }

    pub fn error(self, line: usize, problem: impl Display) -> anyhow::Error {
        anyhow!("{}:{line}: {problem}", self.name())
    }
}
