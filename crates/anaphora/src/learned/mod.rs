mod candidates;
mod features;
pub mod inputs;
mod passages;
