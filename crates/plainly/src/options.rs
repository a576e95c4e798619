//! What a pipeline may rewrite, and how many threads it may use.

use plainly_simplify::Settings;
use plainly_text::Rule;

/// The settings of a [`Pipeline`](crate::Pipeline).
///
/// ```
/// use plainly::{Options, Pipeline, Rule};
///
/// let pipeline = Pipeline::new(Options::default().rules([Rule::Passives]).threads(1))?;
/// let result = pipeline.simplify("The bridge was inspected by engineers in April.");
/// assert_eq!(result.text, "Engineers inspected the bridge in April.");
/// # Ok::<(), plainly::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub(crate) settings: Settings,
    pub(crate) threads: usize,
}

impl Options {
    /// Uses only these rules. The default is all but [`Rule::Passives`].
    #[must_use]
    pub fn rules(mut self, rules: impl IntoIterator<Item = Rule>) -> Self {
        self.settings.rules = rules.into_iter().collect();
        self.settings.rules.sort();
        self.settings.rules.dedup();
        self
    }

    /// Rewrites only sentences of more than this many words. The default is 0.
    #[must_use]
    pub fn longer_than(mut self, words: usize) -> Self {
        self.settings.longer_than = words;
        self
    }

    /// Also rewrites inside direct quotations, which are otherwise left as they are.
    #[must_use]
    pub fn in_quotes(mut self, in_quotes: bool) -> Self {
        self.settings.in_quotes = in_quotes;
        self
    }

    /// Uses at most this many threads; 0, the default, means one for each core. It never changes
    /// the output.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }
}
