//! A compiled policy. `tagstream/_sanitize.py` keeps those in use.

use pyo3::prelude::*;
use tagstream::encoding;
use tagstream::sanitize::{self, Policy};

use crate::error::{self, PolicyError};
use crate::gil;
use crate::page::Input;

#[pyclass(frozen, module = "tagstream._native")]
pub struct Plan(sanitize::Plan);

#[pymethods]
impl Plan {
    /// `attributes` are pairs of a tag, or `*`, and a name.
    #[new]
    fn new(
        preset: &str,
        tags: Option<Vec<String>>,
        attributes: Option<Vec<(String, String)>>,
    ) -> PyResult<Self> {
        let mut policy = match preset {
            "default" => Policy::new(),
            "text" => Policy::text_only(),
            "markdown" => Policy::markdown(),
            "email" => Policy::email(),
            _ => {
                let known = "default, text, markdown and email";
                return Err(PolicyError::new_err(format!(
                    "no preset is {preset:?}; there are {known}"
                )));
            }
        };
        if let Some(tags) = tags {
            policy = policy.without_preset_tags().allow_tags(tags);
        }
        if let Some(attributes) = attributes {
            policy = attributes.iter().fold(policy.without_preset_attributes(), allow);
        }
        policy.build().map(Self).map_err(|error| PolicyError::new_err(error.to_string()))
    }

    fn sanitize(&self, py: Python<'_>, html: Input) -> PyResult<String> {
        let clean = gil::release_if(py, html.len() >= gil::LARGE, || match &html {
            Input::Text(text) => self.0.sanitize(text),
            Input::Bytes(bytes) => self.0.sanitize(encoding::decode(bytes).text()),
        });
        clean.map_err(error::limit)
    }
}

fn allow(policy: Policy, (tag, name): &(String, String)) -> Policy {
    match (tag.as_str(), name.strip_suffix('*')) {
        ("*", Some(prefix)) => policy.allow_attribute_prefixes([prefix]),
        ("*", None) => policy.allow_attributes([name]),
        _ => policy.allow_tag_attributes(tag, [name]),
    }
}
