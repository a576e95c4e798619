//! Writes results to standard output, or to a file that appears only once it is whole.

use std::fs;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use flate2::{Compression, write::GzEncoder};
use plainly_eval::table::Table;
use serde_json::{Map, Value};
use tempfile::NamedTempFile;

use crate::arguments::TableView;

pub(crate) fn print(text: &str) -> Result<()> {
    write_to(None, |out| Ok(out.write_all(text.as_bytes())?))
}

/// Prints tables as JSON, as Markdown, or else as text.
pub(crate) fn print_tables(tables: &[Table], view: &TableView) -> Result<()> {
    let &TableView { json, markdown } = view;
    if json {
        let object: Map<_, _> =
            tables.iter().map(|table| (table.key.to_owned(), table.json())).collect();
        return print(&format!("{}\n", Value::from(object)));
    }
    let show = if markdown { Table::markdown } else { Table::text };
    print(&tables.iter().map(show).collect::<Vec<_>>().join("\n"))
}

/// Runs `write` on `path`, or on standard output. If it fails, the file stays as it was.
pub(crate) fn write_to(
    path: Option<&Path>,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let Some(path) = path else { return buffered(io::stdout().lock(), write) };
    let cannot_write = || format!("{}: cannot write it", path.display());
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|file| !file.is_file()) {
        // A pipe or device cannot be replaced.
        return buffered(fs::File::create(path).with_context(cannot_write)?, write);
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| PathBuf::from(path));
    // It has no name while the work goes on, so that an interrupt leaves nothing behind.
    let result = tempfile::tempfile_in(folder_of(&target)).with_context(cannot_write)?;
    let outcome = if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
    {
        let mut packer = GzEncoder::new(&result, Compression::default());
        buffered(&mut packer, write).and_then(|()| Ok(packer.try_finish()?))
    } else {
        buffered(&result, write)
    };
    // A fault in reading has its own message by now.
    outcome.map_err(
        |error| if error.is::<io::Error>() { error.context(cannot_write()) } else { error },
    )?;
    replace(&target, existing, result).with_context(cannot_write)
}

/// A file that would not change is not touched.
fn replace(target: &Path, existing: Option<fs::Metadata>, mut result: fs::File) -> io::Result<()> {
    let length = result.stream_position()?;
    result.rewind()?;

    if existing.as_ref().is_some_and(|old| old.len() == length)
        && let Ok(old) = fs::File::open(target)
        && bytes(&old).eq(bytes(&result))
    {
        return Ok(());
    }
    let draft = draft_beside(target)?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    result.rewind()?;
    io::copy(&mut result, &mut draft.as_file())?;
    draft.as_file().sync_all()?;
    draft.persist(target).map(drop).map_err(|fault| fault.error)
}

fn bytes(file: &fs::File) -> impl Iterator<Item = u8> {
    BufReader::new(file).bytes().map_while(io::Result::ok)
}

fn buffered(sink: impl Write, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::new(sink);
    write(&mut out)?;
    Ok(out.flush()?)
}

fn folder_of(target: &Path) -> &Path {
    target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn draft_beside(target: &Path) -> io::Result<NamedTempFile> {
    // Created like any new file, and not private as temporary files are.
    let create = |path: &Path| fs::File::create_new(path);
    tempfile::Builder::new().prefix(".plainly-").make_in(folder_of(target), create)
}
