//! Composes reading, analysis and rewriting.

use std::fmt;
use std::num::NonZero;

use plainly_analysis::{Parser, segment};
use plainly_simplify::{DefaultEngine, Engine};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{Options, Simplified};

/// The reason that a [`Pipeline`] could not start. No text can cause one.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// Rewrites texts. Make one and keep it; threads can share it.
pub struct Pipeline {
    options: Options,
    parser: &'static Parser,
    pool: ThreadPool,
}

impl Pipeline {
    /// Starts the threads and, the first time in a process, unpacks the embedded model.
    pub fn new(options: Options) -> Result<Self, Error> {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let threads = if options.threads == 0 { cores } else { options.threads.min(cores) };
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|fault| Error(format!("cannot start threads: {fault}")))?;
        let parser = pool.install(Parser::embedded).map_err(|fault| Error(fault.to_string()))?;
        Ok(Self { options, parser, pool })
    }

    /// Splits the long sentences of a plain text. Everything else comes back byte for byte.
    pub fn simplify(&self, text: &str) -> Simplified {
        self.simplify_with_progress(text, |_| {})
    }

    /// The same, telling `progress` from time to time how many more bytes have been read.
    pub fn simplify_with_progress(
        &self,
        text: &str,
        progress: impl Fn(usize) + Sync,
    ) -> Simplified {
        self.pool.install(|| {
            let prose = plainly_formats::plain::read(text);
            let mut document = segment(&prose);
            let settings = &self.options.settings;
            let sentences = document.sentences.iter_mut();
            let wanted = sentences.filter(|sentence| DefaultEngine.needs_tree(sentence, settings));
            self.parser.parse(text, wanted, &progress);
            let outcomes = DefaultEngine.simplify(&prose, &document, settings);
            Simplified::new(text, &document, outcomes)
        })
    }

    /// Simplifies separate texts at once. Each result is what [`simplify`](Self::simplify) gives.
    pub fn simplify_many<T: AsRef<str> + Sync>(&self, texts: &[T]) -> Vec<Simplified> {
        self.pool.install(|| texts.par_iter().map(|text| self.simplify(text.as_ref())).collect())
    }
}

impl fmt::Debug for Pipeline {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Pipeline").field("options", &self.options).finish_non_exhaustive()
    }
}
