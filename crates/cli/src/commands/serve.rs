//! `plainly serve`.

use std::io::{self, Write};
use std::net::{IpAddr, TcpListener};
use std::num::NonZero;

use anyhow::{Context, Result};
use clap::Args;
use plainly_server::Settings;

use crate::arguments::Threads;

#[derive(Args)]
pub(crate) struct Arguments {
    /// The port to listen on; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 8720)]
    port: u16,
    /// The address to listen on. Anyone who can reach it can use the server
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: IpAddr,
    /// Also answer to this host name; repeatable
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// Refuse a larger request with 413
    #[arg(long, value_name = "N", default_value = "8388608")]
    max_bytes: NonZero<usize>,
    /// Refuse with 503 while this many requests are at work or waiting
    #[arg(long, value_name = "N", default_value = "64")]
    max_requests: NonZero<usize>,
    #[command(flatten)]
    threads: Threads,
}

pub(crate) fn run(arguments: Arguments) -> Result<()> {
    let Arguments { port, host, allow_host, max_bytes, max_requests, threads } = arguments;
    let listener = TcpListener::bind((host, port)).with_context(|| {
        format!("cannot listen on port {port} of {host}; choose another with --port")
    })?;
    // With nowhere to print, the server is still of use.
    let _ = writeln!(
        io::stderr(),
        "Open http://{}/ to review a text. Ctrl-C stops the server.",
        listener.local_addr()?
    );
    let settings = Settings {
        allowed_hosts: allow_host,
        threads: threads.count(),
        most_requests: max_requests.get(),
        most_bytes: max_bytes.get(),
    };
    Ok(plainly_server::serve(listener, settings)?)
}
