//! The files that the paths on the command line stand for.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;
use std::{fmt, iter};

use percent_encoding::{AsciiSet, CONTROLS, percent_encode};
use same_file::Handle;
use tagstream::extract::BaseUrl;
use walkdir::{DirEntry, WalkDir};

use super::message::Message;
use super::unpack::unpacked_path;

const STDIN: &str = "-";
pub const XHTML: &[&str] = &["xhtml", "xht"];

type Found<'a> = Box<dyn Iterator<Item = Result<Input, Message>> + Send + 'a>;

#[derive(Clone, Copy, Default)]
pub struct Inputs<'a> {
    pub paths: &'a [PathBuf],
    /// Which of the files under a directory it stands for. With none, it stands for itself.
    pub extensions: &'static [&'static str],
    /// Whether compressed files count too, such as `a.html.gz`.
    pub takes_packed: bool,
    /// Where the outputs go, which is not searched.
    pub out_dir: Option<&'a Path>,
}

impl<'a> Inputs<'a> {
    /// Directories are read as they are reached, so a crawl of any size starts at once.
    pub fn iter(self) -> Found<'a> {
        let paths = self.paths.iter().map(PathBuf::as_path);
        let paths = paths.chain(self.paths.is_empty().then_some(Path::new(STDIN)));
        Box::new(paths.flat_map(move |path| {
            if self.is_searched(path) {
                self.search(path)
            } else {
                Box::new(iter::once(Ok(Input::named(path))))
            }
        }))
    }

    pub fn is_one_file(self) -> bool {
        self.paths.len() <= 1 && !self.paths.iter().any(|path| self.is_searched(path))
    }

    pub fn reads_stdin(self) -> bool {
        self.paths.is_empty() || self.paths.iter().any(|path| is_stdin(path))
    }

    pub fn repeats_stdin(self) -> bool {
        self.paths.iter().filter(|path| is_stdin(path)).count() > 1
    }

    fn is_searched(self, path: &Path) -> bool {
        !self.extensions.is_empty() && !is_stdin(path) && path.is_dir()
    }

    /// Links to files count. Links to directories are not followed, so nothing can loop.
    fn search(self, directory: &'a Path) -> Found<'a> {
        let entries = WalkDir::new(directory).sort_by_file_name().into_iter();
        let is_output = move |entry: &DirEntry| {
            let is_it = |out_dir| same_file::is_same_file(out_dir, entry.path()).unwrap_or(false);
            entry.depth() > 0 && entry.file_type().is_dir() && self.out_dir.is_some_and(is_it)
        };
        let entries = entries.filter_entry(move |entry| !is_output(entry));
        let mut found = entries.filter_map(move |entry| match entry {
            Ok(entry) => self.consider(entry),
            Err(error) => {
                let path = error.path().unwrap_or(directory).display();
                Some(Err(match error.io_error() {
                    Some(cause) => Message::failure(&path, cause),
                    None => Message::failure(&path, &error),
                }))
            }
        });
        let first = found.next().unwrap_or_else(|| {
            let warning = format!("no file under it ends in .{}", self.extensions.join(" or ."));
            Err(Message::warning(&directory.display(), &warning))
        });
        Box::new(iter::once(first).chain(found))
    }

    fn consider(self, entry: DirEntry) -> Option<Result<Input, Message>> {
        let path = entry.path();
        // A site may keep a compressed copy beside each page.
        let unpacked = unpacked_path(path).filter(|it| self.takes_packed && !it.exists());
        let is_wanted = has_extension(unpacked.as_deref().unwrap_or(path), self.extensions);
        let warn = |text: &str| Some(Err(Message::warning(&path.display(), text)));
        match (is_wanted || entry.path_is_symlink()).then(|| fs::metadata(path))? {
            Err(error) if is_wanted => Some(Err(Message::failure(&path.display(), &error))),
            Err(error) => warn(&format!("this link leads nowhere: {error}")),
            Ok(found) if found.is_dir() || !is_wanted => None,
            Ok(found) if found.is_file() => {
                Some(Ok(Input { depth: entry.depth(), is_found: true, path: entry.into_path() }))
            }
            Ok(_) => warn("this is no regular file, and is read only if it is named"),
        }
    }
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|it| extensions.iter().any(|known| it.eq_ignore_ascii_case(known)))
}

fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == STDIN
}

/// A file, or standard input.
#[derive(Clone)]
pub struct Input {
    path: PathBuf,
    /// How many of the path's last components count under an output directory.
    depth: usize,
    /// Whether it was found in a directory, and not named.
    is_found: bool,
}

impl Input {
    /// A path that leads out of the working directory keeps only its file's name.
    fn named(path: &Path) -> Self {
        let stays_inside =
            path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        let depth = if stays_inside { usize::MAX } else { 1 };
        Self { path: path.to_owned(), depth, is_found: false }
    }

    /// The directory that it is in, and those above that which were searched or count in its relative path.
    pub fn directories(&self) -> impl Iterator<Item = &Path> {
        self.path.ancestors().skip(1).take(self.depth)
    }

    pub fn path(&self) -> Option<&Path> {
        Some(&*self.path).filter(|path| !is_stdin(path))
    }

    /// Whether its name ends so, with or without an extension for its compression after that.
    pub fn has_extension(&self, extensions: &[&str]) -> bool {
        has_extension(unpacked_path(&self.path).as_deref().unwrap_or(&self.path), extensions)
    }

    /// The path of the unpacked page: under the directory that was searched, or as it was named.
    pub fn relative_path(&self) -> PathBuf {
        let path = unpacked_path(&self.path).unwrap_or_else(|| self.path.clone());
        let parts = path.components().filter(|part| matches!(part, Component::Normal(_)));
        parts.clone().skip(parts.count().saturating_sub(self.depth)).collect()
    }

    /// Its address, given that of the file or directory which was named.
    pub fn address(&self, base: &BaseUrl) -> Option<BaseUrl> {
        /// The URL parser encodes the rest, but would take these for its own syntax.
        const SYNTAX: &AsciiSet = &CONTROLS.add(b' ').add(b'#').add(b'%').add(b'?').add(b'\\');
        if !self.is_found {
            return Some(base.clone());
        }
        let directory = base.as_str().split(['?', '#']).next()?;
        let mut address = directory.strip_suffix('/').unwrap_or(directory).to_owned();
        for part in &self.relative_path() {
            address.push('/');
            address.extend(percent_encode(part.as_encoded_bytes(), SYNTAX));
        }
        address.parse().ok()
    }

    /// The path, as `--json` gives it.
    pub fn name(&self) -> Cow<'_, str> {
        self.path.to_string_lossy()
    }

    /// The length in bytes. A pipe or a device has none.
    pub fn size(&self) -> Option<u64> {
        let metadata = (!is_stdin(&self.path)).then(|| fs::metadata(&self.path))?.ok()?;
        metadata.is_file().then_some(metadata.len())
    }

    pub fn open(&self) -> crate::Result<Box<dyn Read + Send>> {
        if is_stdin(&self.path) {
            refuse_output(Handle::stdin)?;
            return Ok(Box::new(io::stdin()));
        }
        let file = File::open(&self.path)?;
        refuse_output(|| Handle::from_file(file.try_clone()?))?;
        Ok(Box::new(file))
    }
}

/// Reading a file that we also write to would go on until the disk is full.
fn refuse_output(input: impl FnOnce() -> io::Result<Handle>) -> crate::Result<()> {
    static OUTPUTS: LazyLock<Vec<Handle>> = LazyLock::new(|| {
        let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|it| it.is_file());
        [Handle::stdout(), Handle::stderr()].into_iter().flatten().filter(is_file).collect()
    });
    if !OUTPUTS.is_empty() && input().is_ok_and(|input| OUTPUTS.contains(&input)) {
        return Err("this input is also the output, and is skipped".into());
    }
    Ok(())
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path().unwrap_or(Path::new("standard input")).display().fmt(f)
    }
}
