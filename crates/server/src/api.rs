//! The three jobs of `/v1`, which `openapi.json` describes.

use plainly::Pipeline;
use serde::Deserialize;

use crate::fault::Fault;
use crate::options::Given;
use crate::work::read;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Request {
    text: String,
    options: Option<Given>,
}

fn answer(body: &[u8], job: fn(&Pipeline, &str) -> String) -> Result<String, Fault> {
    let request: Request = read(body)?;
    Ok(job(&request.options.unwrap_or_default().pipeline()?, &request.text))
}

pub(crate) fn simplify(body: &[u8]) -> Result<String, Fault> {
    answer(body, |pipeline, text| pipeline.simplify(text).to_json())
}

pub(crate) fn standalone(body: &[u8]) -> Result<String, Fault> {
    answer(body, |pipeline, text| pipeline.standalone(text).to_json())
}

pub(crate) fn resolve(body: &[u8]) -> Result<String, Fault> {
    answer(body, |pipeline, text| pipeline.resolve(text).to_json())
}
