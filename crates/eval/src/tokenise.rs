//! The "13a" tokenisation of the WMT scorers.

/// The tokens, joined by single spaces.
pub fn tokenise_13a(text: &str) -> String {
    let text = [
        ("<skipped>", ""),
        ("-\n", ""),
        ("&quot;", "\""),
        ("&amp;", "&"),
        ("&lt;", "<"),
        ("&gt;", ">"),
    ]
    .iter()
    .fold(format!(" {text} "), |text, (from, to)| text.replace(from, to));
    let stands_alone = |mark: char| mark.is_ascii_punctuation() && !"'.,-".contains(mark);
    let spaced =
        text.chars().flat_map(|c| if stands_alone(c) { vec![' ', c, ' '] } else { vec![c] });
    let is_stop = |mark: char| mark == '.' || mark == ',';
    let mut letters: Vec<char> = spaced.collect();
    letters =
        rewrite(&letters, |a, b| (!a.is_ascii_digit() && is_stop(b)).then_some([a, ' ', b, ' ']));
    letters =
        rewrite(&letters, |a, b| (is_stop(a) && !b.is_ascii_digit()).then_some([' ', a, ' ', b]));
    letters =
        rewrite(&letters, |a, b| (a.is_ascii_digit() && b == '-').then_some([a, ' ', b, ' ']));
    String::from_iter(letters).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Rewrites pairs from left to right without overlap, as the original's regular expressions do.
fn rewrite(mut letters: &[char], pair: impl Fn(char, char) -> Option<[char; 4]>) -> Vec<char> {
    let mut out = Vec::with_capacity(letters.len());
    while let Some((&first, rest)) = letters.split_first() {
        if let Some(spaced) = rest.first().and_then(|&second| pair(first, second)) {
            out.extend(spaced);
            letters = &rest[1..];
        } else {
            out.push(first);
            letters = rest;
        }
    }
    out
}

/// What the headline measures are taken on: lower case, then 13a.
pub fn normalise(text: &str) -> String {
    tokenise_13a(&text.to_lowercase())
}
