//! Which file a page's output goes to, when it has one of its own.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::inputs::{Input, Inputs};
use crate::Result;

#[derive(Clone, Copy)]
pub enum Destination<'a> {
    Stdout,
    InPlace,
    Directory(&'a Path),
}

/// The files that a run may not write to.
#[derive(Default)]
pub struct Targets {
    /// What the command line names, and the inputs that this stands for, with no links in their paths.
    named: Vec<PathBuf>,
    inputs: HashSet<PathBuf>,
    /// The files that earlier pages' outputs go to.
    claimed: HashSet<PathBuf>,
}

impl Targets {
    pub fn new<'a>(named: &[PathBuf], inputs: impl Iterator<Item = &'a Input>) -> Self {
        Self {
            named: named.iter().flat_map(fs::canonicalize).collect(),
            inputs: inputs.filter_map(Input::path).flat_map(fs::canonicalize).collect(),
            claimed: HashSet::new(),
        }
    }

    /// A directory for output is not searched. If it is inside one that is, its pages are the user's and must
    /// be spared, unless it had none when it first got output. A mark in it tells that to later runs.
    pub fn spare_pages_in(&mut self, directory: &Path, inputs: Inputs<'_>) -> io::Result<()> {
        let (place, mark) = (resolve(directory), directory.join(MARK));
        if mark.exists() || !self.named.iter().any(|it| place != *it && place.starts_with(it)) {
            return Ok(());
        }
        let inside = Inputs { paths: &[place], out_dir: None, ..inputs };
        let pages = Vec::from_iter(
            inside.iter().flatten().flat_map(|it| fs::canonicalize(it.path()?).ok()),
        );
        if pages.is_empty() {
            fs::create_dir_all(directory).and_then(|()| fs::write(mark, ""))?;
        }
        self.inputs.extend(pages);
        Ok(())
    }

    /// The file that editing `input` replaces, or `None` if that has been met before, as through a link.
    pub fn in_place(&mut self, input: &Input) -> Result<Option<PathBuf>> {
        // Replacing a link would leave its page as it was.
        let page = fs::canonicalize(input.path().ok_or(NO_FILE)?)?;
        if !page.is_file() {
            return Err("this is no regular file, so it cannot be edited in place".into());
        }
        if !self.named.iter().any(|named| page.starts_with(named)) {
            let page = page.display();
            return Err(format!("this link leads outside, to {page}; name that to edit it").into());
        }
        Ok(self.claimed.insert(page.clone()).then_some(page))
    }

    /// The file under `directory` for the output of `input`.
    pub fn under(&mut self, directory: &Path, input: &Input, end: Option<&str>) -> Result<PathBuf> {
        let (source, mut path) =
            (input.path().ok_or(NO_FILE)?, directory.join(input.relative_path()));
        if let Some(extension) = end {
            path.set_extension(extension);
        }
        let place = resolve(&path);
        if self.inputs.contains(&place) {
            let is_own = fs::canonicalize(source).is_ok_and(|source| source == place);
            let input = if is_own { "it".into() } else { format!("the input {}", path.display()) };
            return Err(
                format!("its output would overwrite {input}; name another --out-dir").into()
            );
        }
        if !self.claimed.insert(place) {
            return Err(format!("an earlier page has been written to {}", path.display()).into());
        }
        Ok(path)
    }
}

const MARK: &str = ".tagstream-out";
const NO_FILE: &str = "there is no file to write for it; redirect the output instead";

/// `path` with no links or `..` in it, as it will be once its directories have been made.
pub fn resolve(path: &Path) -> PathBuf {
    let mut resolved = fs::canonicalize(".").unwrap_or_default();
    for part in path {
        if part == ".." {
            resolved.pop();
        } else {
            resolved.push(part);
            resolved = fs::canonicalize(&resolved).unwrap_or(resolved);
        }
    }
    resolved
}
