//! For `training/`: reads one JSON string a line, and writes the evidence for each name that the
//! default resolver would give a pronoun, by the pronoun's offset in code points.

use std::error::Error;
use std::io::{self, Write};

use plainly_analysis::{Parser, segment};
use plainly_anaphora::{LearnedResolver, Request, Resolver};
use plainly_text::CodePoints;
use serde_json::{Value, json};

fn main() -> Result<(), Box<dyn Error>> {
    for line in io::stdin().lines() {
        let text: String = serde_json::from_str(&line?)?;
        let prose = plainly_formats::plain::read(&text);
        let mut document = segment(&prose);
        Parser::embedded()?.parse(&text, &mut document.sentences, &|_| {});
        let request = Request {
            prose: &prose,
            sentences: &document.sentences,
            explain: true,
            progress: &|_| {},
        };
        let points = CodePoints::new(&text);
        let pronouns = LearnedResolver.resolve(request).pronouns.into_iter();
        let described = pronouns.map(|own| json!([points.at(own.span.start), own.evidence]));
        writeln!(io::stdout(), "{}", described.collect::<Value>())?;
    }
    Ok(())
}
