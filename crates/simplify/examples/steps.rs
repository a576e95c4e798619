//! For `training/`: reads one JSON string a line, and writes each step of rewriting it, at any
//! risk. It does so twice, the second time with asides taken from sentences that are still whole.

use std::error::Error;
use std::io::{self, Write};

use plainly_analysis::{Parser, segment};
use plainly_simplify::{Settings, steps};
use plainly_text::Rule;
use serde_json::{Value, json};

fn main() -> Result<(), Box<dyn Error>> {
    let all = Settings { most_risk: 1_000_000, ..Settings::default() };
    let asides = Settings { rules: vec![Rule::Relatives, Rule::Appositives], ..all.clone() };
    for line in io::stdin().lines() {
        let text: String = serde_json::from_str(&line?)?;
        let prose = plainly_formats::plain::read(&text);
        let mut document = segment(&prose);
        Parser::embedded()?.parse(&text, &mut document.sentences, &|_| {});
        let sentences = &document.sentences;
        let described =
            [&all, &asides].into_iter().flat_map(|own| steps(&prose, &document, own)).map(|step| {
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
