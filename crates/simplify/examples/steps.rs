//! For `training/`: reads one JSON string a line, and writes each step of rewriting it. The one
//! argument is the most risk to take, in millionths.

use std::error::Error;
use std::io::{self, Write};

use plainly_analysis::{Parser, segment};
use plainly_simplify::{Settings, steps};
use serde_json::{Value, json};

fn main() -> Result<(), Box<dyn Error>> {
    let most_risk = std::env::args().nth(1).ok_or("give the most risk")?.parse()?;
    let settings = Settings { most_risk, ..Settings::default() };
    for line in io::stdin().lines() {
        let text: String = serde_json::from_str(&line?)?;
        let prose = plainly_formats::plain::read(&text);
        let mut document = segment(&prose);
        Parser::embedded()?.parse(&text, &mut document.sentences, &|_| {});
        let sentences = &document.sentences;
        let described = steps(&prose, &document, &settings).into_iter().map(|step| {
            let at = sentences.partition_point(|own| own.span < step.span);
            let near = |at: usize| sentences.get(at).map_or("", |own| own.span.of(&text));
            json!({
                "context": [near(at.wrapping_sub(1)), near(at), near(at + 1)],
                "before": step.before,
                "after": step.after,
                "evidence": step.evidence,
            })
        });
        writeln!(io::stdout(), "{}", described.collect::<Value>())?;
    }
    Ok(())
}
