//! The `plainly` command: arguments, files and progress.

mod arguments;
mod commands;
mod input;
mod job;
mod output;
mod progress;
mod views;

use std::ffi::OsString;
use std::io::{self, Write};

use clap::Parser;

use arguments::{Arguments, Command, Eval};

const BAD_USAGE_OR_INPUT: u8 = 2;

/// Runs the command line `arguments`, program name first, and returns the exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let command = match Arguments::try_parse_from(arguments) {
        Ok(arguments) => arguments.command,
        Err(message) => {
            // With nowhere to print, the status is all that is left to say.
            let _ = message.print();
            return if message.use_stderr() { BAD_USAGE_OR_INPUT } else { 0 };
        }
    };
    let outcome = match command {
        Command::Simplify(arguments) => commands::simplify::run(&arguments),
        Command::Standalone(arguments) => commands::simplify::standalone(&arguments),
        Command::Resolve(arguments) => commands::resolve::run(&arguments),
        Command::Eval(Eval::Resolve(arguments)) => commands::eval_resolve::run(&arguments),
        Command::Parse(arguments) => commands::parse::run(&arguments),
        Command::Eval(Eval::Simplify(arguments)) => commands::eval::simplify(&arguments),
        Command::Eval(Eval::Parse(arguments)) => commands::eval::parse(&arguments),
        Command::Signs(arguments) => commands::signs::run(&arguments),
        Command::Eval(Eval::Signs(arguments)) => commands::eval_signs::run(&arguments),
        Command::Eval(Eval::Thesis(arguments)) => commands::eval_thesis::run(&arguments),
        Command::Licenses => commands::licenses::run(),
    };
    match outcome {
        Err(error) if !is_closed_pipe(&error) => {
            report(&error);
            BAD_USAGE_OR_INPUT
        }
        _ => 0,
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|own| own.kind() == io::ErrorKind::BrokenPipe)
}

fn report(error: &anyhow::Error) {
    let red = anstyle::AnsiColor::Red.on_default().bold();
    let _ = writeln!(anstream::stderr(), "{red}error:{red:#} {error:#}");
}
