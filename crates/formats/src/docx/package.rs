//! The zip archive round a Word document.

use std::io::{Cursor, Read, Write};

use encoding_rs::Encoding;
use quick_xml::events::Event;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{attribute, damaged};
use crate::limits::{MEGABYTE, UNPACKED_BYTES};
use crate::{Error, encoding};

pub(super) struct Package {
    bytes: Vec<u8>,
    body_name: String,
}

impl Package {
    pub fn open(bytes: &[u8]) -> Result<Self, Error> {
        if bytes.starts_with(b"\xD0\xCF\x11\xE0") {
            return Err(Error::new(
                "this is an old .doc file, or has a password; save it as .docx with no password",
            ));
        }
        if !bytes.starts_with(b"PK") {
            return Err(Error::new("this is not a Word file; name its real format"));
        }
        let mut package = Self { bytes: bytes.to_vec(), body_name: String::new() };
        let links = package.text_of("_rels/.rels")?;
        package.body_name = body_name(&links).unwrap_or_else(|| "word/document.xml".into());
        Ok(package)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn body(&self) -> Result<(String, &'static Encoding), Error> {
        let missing = || Error::new("this zip archive holds no Word document; save it as .docx");
        self.part(&self.body_name)?.ok_or_else(missing)
    }

    /// Empty, if there is no such part.
    pub fn text_of(&self, name: &str) -> Result<String, Error> {
        Ok(self.part(name)?.map(|(xml, _)| xml).unwrap_or_default())
    }

    fn archive(&self) -> Result<ZipArchive<Cursor<&[u8]>>, Error> {
        ZipArchive::new(Cursor::new(self.bytes.as_slice())).map_err(damaged)
    }

    fn part(&self, name: &str) -> Result<Option<(String, &'static Encoding)>, Error> {
        let mut archive = self.archive()?;
        let Some(index) = archive.index_for_name(name) else { return Ok(None) };
        let part = archive.by_index(index).map_err(damaged)?;
        let mut bytes = Vec::new();
        // The size that the archive states may be false.
        part.take(UNPACKED_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(damaged)?;
        if bytes.len() > UNPACKED_BYTES {
            let limit = UNPACKED_BYTES / MEGABYTE;
            return Err(Error::new(format!("its text unpacks to over {limit} MB; divide it")));
        }
        encoding::detect(&bytes, None).map(Some).map_err(|_| damaged("a part is not XML"))
    }

    /// The archive with a new body. Every other part is copied without being unpacked.
    pub fn with_body(&self, xml: &[u8]) -> Result<Vec<u8>, Error> {
        let mut archive = self.archive()?;
        let body = archive.index_for_name(&self.body_name);
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        let mut copied = 0;
        for index in 0..archive.len() {
            let part = archive.by_index_raw(index).map_err(damaged)?;
            copied += part.compressed_size().min(self.bytes.len() as u64 + 1);
            if copied > self.bytes.len() as u64 {
                return Err(damaged("its parts overlap"));
            }
            if Some(index) == body {
                writer
                    .start_file(&self.body_name, SimpleFileOptions::default())
                    .map_err(damaged)?;
                writer.write_all(xml).map_err(damaged)?;
            } else {
                writer.raw_copy_file(part).map_err(damaged)?;
            }
        }
        Ok(writer.finish().map_err(damaged)?.into_inner())
    }
}

fn body_name(links: &str) -> Option<String> {
    let mut reader = quick_xml::Reader::from_str(links);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag)
                if attribute(&tag, "Type").is_some_and(|own| own.ends_with("/officeDocument")) =>
            {
                return Some(attribute(&tag, "Target")?.trim_start_matches('/').to_owned());
            }
            Event::Eof => return None,
            _ => {}
        }
    }
}
