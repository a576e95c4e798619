//! Makes small Word and PDF files.

use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

const BODY: &str = "word/document.xml";
const OPENING: &str = "<w:document \
    xmlns:w=\"http://schemas.openxmlformats.org/wordprocessingml/2006/main\"><w:body>";
const CLOSING: &str = "</w:body></w:document>";

pub fn docx(body: &[u8]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    writer.start_file(BODY, options).unwrap();
    writer.write_all(&[OPENING.as_bytes(), body, CLOSING.as_bytes()].concat()).unwrap();
    writer.start_file("word/media/image1.png", options).unwrap();
    writer.write_all(b"pixels").unwrap();
    writer.finish().unwrap().into_inner()
}

pub fn part(docx: &[u8], name: &str) -> String {
    let mut text = String::new();
    ZipArchive::new(Cursor::new(docx))
        .unwrap()
        .by_name(name)
        .unwrap()
        .read_to_string(&mut text)
        .unwrap();
    text
}

pub fn body(docx: &[u8]) -> String {
    part(docx, BODY).replace(OPENING, "").replace(CLOSING, "")
}

/// The objects of a PDF whose pages have these drawing commands, each ended by `@`.
pub fn pdf_objects(pages: &[&str]) -> String {
    let kids: String = (0..pages.len()).map(|page| format!("{} 0 R ", 5 + 2 * page)).collect();
    let mut objects = format!(
        "<</Type/Catalog/Pages 2 0 R>>@\
         <</Type/Pages/Kids[{kids}]/Count {}/MediaBox[0 0 600 800]\
           /Resources<</Font<</F 3 0 R>>/XObject<</X 4 0 R>>>>>>@\
         <</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>@\
         /Subtype/Form|/X Do@",
        pages.len()
    );
    for (index, page) in pages.iter().enumerate() {
        objects += &format!("<</Type/Page/Parent 2 0 R/Contents {} 0 R>>@|{page}@", 6 + 2 * index);
    }
    objects
}

/// In an object, `|` parts a stream's keys from its content.
pub fn pdf(objects: &[u8]) -> Vec<u8> {
    let (mut file, mut table) = (b"%PDF-1.4\n".to_vec(), String::from("0000000000 65535 f \n"));
    let objects: Vec<&[u8]> =
        objects.split(|&byte| byte == b'@').filter(|own| !own.is_empty()).collect();
    for (number, object) in (1..).zip(&objects) {
        table += &format!("{:010} 00000 n \n", file.len());
        file.extend(format!("{number} 0 obj\n").bytes());
        match object.iter().position(|&byte| byte == b'|') {
            Some(bar) => {
                let length = format!("/Length {}>>\nstream\n", object.len() - bar - 1);
                file.extend(
                    [b"<<", &object[..bar], length.as_bytes(), &object[bar + 1..], b"\nendstream"]
                        .concat(),
                );
            }
            None => file.extend(*object),
        }
        file.extend(b"\nendobj\n");
    }
    let (size, start) = (objects.len() + 1, file.len());
    let trailer = format!("trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{start}\n%%EOF\n");
    [file, format!("xref\n0 {size}\n{table}{trailer}").into_bytes()].concat()
}
