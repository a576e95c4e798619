//! Joins lines into paragraphs, across columns and pages, and mends words broken by a hyphen.

use std::collections::{HashMap, HashSet};

use plainly_text::listed;

use super::lines::Line;
use crate::plain::marker_length;

/// First parts of compounds, whose hyphen is no accident of the line's end.
const COMPOUNDING: &str = "well self non half ill long short high low full part small large \
    so one two three four five six seven eight nine twenty thirty forty fifty sixty seventy \
    eighty ninety first second third year old world";
const WIDEST_NEIGHBOURHOOD: usize = 4;

/// The text, and where in it each page starts.
pub(super) fn join(mut pages: Vec<Vec<Line>>) -> (String, Vec<usize>) {
    drop_furniture(&mut pages);
    let words: HashSet<String> = (pages.iter().flatten())
        .flat_map(|line| line.text.split(|own: char| !own.is_alphabetic() && own != '-'))
        .map(str::to_lowercase)
        .collect();
    let leading = usual_leading(&pages);
    let (mut text, mut page_starts) = (String::new(), Vec::new());
    let mut last: Option<(&Line, f64)> = None;
    for page in &pages {
        page_starts.push(text.len());
        for (index, line) in page.iter().enumerate() {
            match last {
                Some((above, margin)) if continues(above, margin, line, index == 0, leading) => {
                    join_line(&mut text, &line.text, &words);
                }
                Some(_) => text.extend(["\n\n", &line.text]),
                None => text.push_str(&line.text),
            }
            last = Some((line, right_margin(page, index)));
        }
    }
    let page_starts = page_starts.into_iter().map(|at| text.floor_char_boundary(at)).collect();
    (text + "\n", page_starts)
}

/// Drops page numbers, and headers and footers that recur.
fn drop_furniture(pages: &mut [Vec<Line>]) {
    let shape = |line: &Line| {
        (line.text.replace(|own: char| own.is_ascii_digit(), ""), line.y.round() as i64)
    };
    let edges = |page: &[Line]| {
        let heights = || page.iter().map(|line| line.y);
        let (bottom, top) =
            (heights().fold(f64::MAX, f64::min), heights().fold(f64::MIN, f64::max));
        // Furniture stands apart from the body.
        let stands_apart = |y: f64| {
            let is_near = |line: &Line| (1.0..1.7 * line.size).contains(&(line.y - y).abs());
            (page.iter().any(|line| (line.y - y).abs() >= 1.0) && !page.iter().any(is_near))
                .then_some(y)
        };
        let edges = [stands_apart(bottom), stands_apart(top)];
        move |line: &Line| edges.iter().flatten().any(|y| (line.y - y).abs() < 1.0)
    };
    let mut counts: HashMap<_, usize> = HashMap::new();
    for page in pages.iter() {
        let is_edge = edges(page);
        for line in page.iter().filter(|line| is_edge(line)) {
            *counts.entry(shape(line)).or_default() += 1;
        }
    }
    let often = pages.len().clamp(2, 3);
    for page in pages {
        let is_edge = edges(page);
        page.retain(|line| {
            let is_number =
                line.text.len() <= 4 && line.text.bytes().all(|own| own.is_ascii_digit());
            !(is_edge(line) && (is_number || counts[&shape(line)] >= often))
        });
    }
}

/// The distance between the lines of a paragraph, as a multiple of their size.
fn usual_leading(pages: &[Vec<Line>]) -> f64 {
    let pairs = pages.iter().flat_map(|page| page.windows(2));
    let steps = pairs.map(|pair| (pair[0].y - pair[1].y) / pair[1].size);
    let mut steps: Vec<f64> = steps.filter(|step| (0.8..2.6).contains(step)).collect();
    steps.sort_by(f64::total_cmp);
    steps.get(steps.len() / 4).copied().unwrap_or(1.2)
}

/// How far the lines near this one, in its column, reach.
fn right_margin(page: &[Line], index: usize) -> f64 {
    let line = &page[index];
    let near = page
        .iter()
        .take(index + WIDEST_NEIGHBOURHOOD + 1)
        .skip(index.saturating_sub(WIDEST_NEIGHBOURHOOD));
    let in_column = near.filter(|own| (own.left - line.left).abs() < 4.0 * line.size);
    in_column.map(|own| own.right).fold(line.right, f64::max)
}

fn continues(above: &Line, margin: f64, line: &Line, is_new_page: bool, leading: f64) -> bool {
    let step = (above.y - line.y) / line.size;
    let is_new_column = is_new_page || step < 0.0;
    let has_stop =
        above.text.trim_end_matches(['"', '”', '’', ')']).ends_with(['.', '!', '?', ':']);
    let is_item = marker_length(&line.text).is_some() && (has_stop || line.text.starts_with('•'));
    if (above.size - line.size).abs() > 0.1 * line.size
        || is_item
        || !is_new_column && step > 1.25 * leading
    {
        return false;
    }
    if !has_stop && line.text.starts_with(char::is_lowercase) {
        return true;
    }
    let first_word = line.text.split(' ').next().unwrap_or_default().chars().count();
    let letter = (line.right - line.left) / line.text.chars().count() as f64;
    let was_full = above.right + letter * (first_word + 4) as f64 > margin && above.text.len() > 20;
    let is_indented = !is_new_column
        && line.left > above.left + 0.8 * line.size
        && marker_length(&above.text).is_none();
    was_full && !(has_stop && (is_indented || is_new_column))
}

/// The rest of the document shows how a broken word is spelt, if it uses the word.
fn join_line(text: &mut String, line: &str, words: &HashSet<String>) {
    let stem = text
        .strip_suffix(['-', '\u{2010}', '\u{ad}'])
        .filter(|own| own.ends_with(char::is_alphanumeric));
    if let Some(stem) = stem {
        let is_break = |own: char| !own.is_alphabetic() && own != '-';
        let first = stem.rsplit(is_break).next().unwrap_or_default();
        let first =
            first[first.floor_char_boundary(first.len().saturating_sub(60))..].to_lowercase();
        let second = line.split(is_break).next().unwrap_or_default().to_lowercase();
        if listed("and or to", &second)
            && !words.contains(&format!("{first}{second}"))
            && words.contains(&first)
        {
            return text.extend([" ", line]);
        }
        let is_compound = words.contains(&format!("{first}-{second}"))
            || !words.contains(&format!("{first}{second}"))
                && (!line.starts_with(char::is_lowercase) && stem.ends_with(char::is_lowercase)
                    || first.is_empty()
                    || second.is_empty()
                    || first.contains('-')
                    || second.contains('-')
                    || listed(COMPOUNDING, &first)
                    || first.len() > 3 && second.len() > 4 && words.contains(&first));
        if !is_compound || text.ends_with('\u{ad}') {
            text.truncate(stem.len());
        }
    } else if !text.ends_with(['—', '/']) {
        text.push(' ');
    }
    text.push_str(line);
}
