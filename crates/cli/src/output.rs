//! Writes results to standard output, or to a file that appears only once it is whole.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use flate2::{Compression, write::GzEncoder};
use plainly_eval::table::Table;
use serde_json::{Map, Value};
use tempfile::NamedTempFile;

pub(crate) fn print(text: &str) -> Result<()> {
    write_to(None, |out| Ok(out.write_all(text.as_bytes())?))
}

/// Prints tables as JSON, as Markdown, or else as text.
pub(crate) fn print_tables(tables: &[Table], json: bool, markdown: bool) -> Result<()> {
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
    let draft = draft_beside(&target).with_context(cannot_write)?;
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz")) {
        let mut packer = GzEncoder::new(draft.as_file(), Compression::default());
        buffered(&mut packer, write)?;
        packer.finish().with_context(cannot_write)?;
    } else {
        buffered(draft.as_file(), write)?;
    }
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions()).with_context(cannot_write)?;
    }
    draft.as_file().sync_all().with_context(cannot_write)?;
    draft.persist(target).map(drop).map_err(|fault| fault.error).with_context(cannot_write)
}

fn buffered(sink: impl Write, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::new(sink);
    write(&mut out)?;
    Ok(out.flush()?)
}

fn draft_beside(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
    // Created like any new file, and not private as temporary files are.
    let create = |path: &Path| fs::File::create_new(path);
    tempfile::Builder::new().prefix(".plainly-").make_in(folder.unwrap_or(Path::new(".")), create)
}
