//! What a Word style says about its text. Names are the same in every language; ids are not.

use std::collections::HashMap;

use quick_xml::events::Event;

use super::attribute;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Style {
    #[default]
    Plain,
    Heading,
    List,
    Code,
    /// The user's style "plainly off".
    Off,
}

#[derive(Default)]
pub(super) struct Styles(HashMap<String, Style>);

impl Styles {
    pub fn read(xml: &str) -> Self {
        let (mut styles, mut id) = (HashMap::new(), String::new());
        let mut reader = quick_xml::Reader::from_str(xml);
        while let Ok(event) = reader.read_event() {
            let tag = match event {
                Event::Start(tag) | Event::Empty(tag) => tag,
                Event::Eof => break,
                _ => continue,
            };
            let value = || attribute(&tag, "val").unwrap_or_default();
            let style = match tag.local_name().as_ref() {
                "style" => {
                    id = attribute(&tag, "styleId").unwrap_or_default();
                    continue;
                }
                "name" => named(&value()),
                "basedOn" => named(&value()),
                "outlineLvl" if value() != "9" => Style::Heading,
                _ => continue,
            };
            if style != Style::Plain {
                styles.entry(id.clone()).or_insert(style);
            }
        }
        Self(styles)
    }

    pub fn get(&self, id: &str) -> Style {
        self.0.get(id).copied().unwrap_or_else(|| named(id))
    }
}

fn named(name: &str) -> Style {
    let name = name.to_lowercase().replace([' ', '-', '_'], "");
    let starts = |list: &str| list.split(' ').any(|own| name.starts_with(own));
    if starts("plainlyoff") {
        Style::Off
    } else if starts("heading title subtitle toc tableheading bibliography index") {
        Style::Heading
    } else if starts("code sourcecode sourcetext htmlcode htmlpre preformatted verbatim inlinecode")
    {
        Style::Code
    } else if starts("list") {
        Style::List
    } else {
        Style::Plain
    }
}
