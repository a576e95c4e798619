//! Fuzzes one reader, and saves each input that panics or is slow in the current folder.
//!
//! cargo run --example fuzz -- READER SECONDS [SAMPLE...]

#[allow(dead_code)]
#[path = "../tests/formats/files.rs"]
mod files;
#[path = "../tests/formats/mutation.rs"]
mod mutation;

use std::process::ExitCode;
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(5);
const MOST_FINDINGS: usize = 20;

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (reader, seconds, paths) = match arguments.as_slice() {
        [reader, seconds, paths @ ..] if mutation::READERS.contains(&reader.as_str()) => {
            (reader, seconds.parse()?, paths)
        }
        _ => {
            return Err(
                format!("give one of {:?}, and the seconds to run", mutation::READERS).into()
            );
        }
    };
    let samples: Vec<Vec<u8>> = paths.iter().map(std::fs::read).collect::<Result<_, _>>()?;
    let (start, mut seed, mut read, mut findings) = (Instant::now(), 0, 0, 0);
    while start.elapsed().as_secs() < seconds && findings < MOST_FINDINGS {
        let (input, began) = (mutation::input(reader, seed, &samples), Instant::now());
        let outcome = std::panic::catch_unwind(|| mutation::exercise(reader, &input, seed));
        read += usize::from(matches!(outcome, Ok(true)));
        if outcome.is_err() || began.elapsed() > PATIENCE {
            println!("seed {seed} {}", if outcome.is_err() { "panicked" } else { "was slow" });
            std::fs::write(format!("{reader}-{seed}"), input)?;
            findings += 1;
        }
        seed += 1;
    }
    println!("{reader}: {seed} inputs, {read} readable, {findings} findings");
    Ok(ExitCode::from(u8::from(findings > 0)))
}
