//! Eisner's algorithm: the best tree with one root and no crossing arcs.
//!
//! Rewriting cuts sentences into unbroken phrases, which such a tree guarantees. A phrase that
//! really does cross another gets an improbable arc, which the guard then distrusts.

/// The best analysis of a span that is headed by one of its ends.
#[derive(Clone, Copy, Default)]
struct Best {
    score: f32,
    split: usize,
}

fn best(splits: std::ops::Range<usize>, score: impl Fn(usize) -> f32) -> Best {
    let first = Best { score: score(splits.start), split: splits.start };
    splits.skip(1).fold(first, |best, split| {
        let score = score(split);
        if score > best.score { Best { score, split } } else { best }
    })
}

/// The head of each of `size` nodes. Node 0 is the root; `score` takes a head and its dependent.
pub(super) fn best_tree(size: usize, score: impl Fn(usize, usize) -> f32) -> Vec<usize> {
    // Both are indexed by the span's head, then its other end. An open span is an arc whose
    // dependent may still take words beyond it.
    let mut closed = vec![vec![Best::default(); size]; size];
    let mut open = closed.clone();
    for length in 1..size {
        for (left, right) in (1..).zip(1 + length..size) {
            let joined = best(left..right, |s| closed[left][s].score + closed[right][s + 1].score);
            open[left][right] = Best { score: joined.score + score(left, right), ..joined };
            open[right][left] = Best { score: joined.score + score(right, left), ..joined };
            closed[left][right] =
                best(left + 1..right + 1, |s| open[left][s].score + closed[s][right].score);
            closed[right][left] =
                best(left..right, |s| open[right][s].score + closed[s][left].score);
        }
    }
    let last = size - 1;
    let top = best(1..size, |s| closed[s][1].score + closed[s][last].score + score(0, s)).split;

    let mut heads = vec![0; size];
    let mut spans = vec![(top, 1), (top, last)];
    while let Some((head, end)) = spans.pop() {
        if head != end {
            let dependent = closed[head][end].split;
            heads[dependent] = head;
            let split = open[head][dependent].split;
            let (left, right) = (head.min(dependent), head.max(dependent));
            spans.extend([(dependent, end), (left, split), (right, split + 1)]);
        }
    }
    heads
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_tree_that_scores_best() {
        let wanted = [0, 2, 3, 0, 6, 6, 3, 3];
        assert_eq!(best_tree(8, |head, word| f32::from(wanted[word] == head)), wanted);
    }

    #[test]
    fn breaks_cycles_and_allows_one_root() {
        let scores = [[0.0, 5.0, 4.0, 5.0], [0.0, 0.0, 9.0, 0.0], [0.0, 9.0, 0.0, 1.0], [0.0; 4]];
        assert_eq!(best_tree(4, |head, word| scores[head][word]), [0, 0, 1, 2]);
    }
}
