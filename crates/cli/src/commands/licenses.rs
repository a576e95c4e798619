//! `plainly licenses`.

const SUMMARY: &str = "plainly's code is under the MIT licence or the Apache License 2.0, as you \
choose.\nIts models are under CC BY-SA 4.0. This program holds both, so both sets of terms apply.\n";

const CODE: &[&str] =
    &[SUMMARY, include_str!("../../../../LICENSE-MIT"), include_str!("../../../../LICENSE-APACHE")];
const LIBRARIES: &str = include_str!("../../THIRD_PARTY.txt");

pub(crate) fn run() -> anyhow::Result<()> {
    let notices = [CODE, plainly_models::NOTICES, &[LIBRARIES]].concat();
    crate::output::print(&notices.join(&format!("\n{}\n\n", "=".repeat(79))))
}
