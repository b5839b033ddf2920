//! Where a page's output goes, when that is a file of its own.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::inputs::Input;
use crate::Result;

#[derive(Clone, Copy)]
pub enum Destination<'a> {
    Stdout,
    InPlace,
    Directory(&'a Path),
}

impl Destination<'_> {
    /// The file for the output of `input`, which no earlier input has `claimed`. It is `None` for a
    /// page that is edited in place and has been met before, as through a link.
    pub fn claim(self, input: &Input, claimed: &mut HashSet<PathBuf>) -> Result<Option<PathBuf>> {
        let source =
            input.path().ok_or("there is no file to write for it; redirect the output instead")?;
        let Self::Directory(directory) = self else {
            if !fs::metadata(source)?.is_file() {
                return Err("this is no regular file, so it cannot be edited in place".into());
            }
            // Replacing a link would leave its page as it was.
            let page = fs::canonicalize(source)?;
            return Ok(claimed.insert(page.clone()).then_some(page));
        };
        let path = directory.join(input.relative_path());
        if path.exists() && same_file::is_same_file(source, &path)? {
            return Err("its output would overwrite it; name another --out-dir".into());
        }
        if !claimed.insert(path.clone()) {
            return Err(format!("an earlier page has been written to {}", path.display()).into());
        }
        Ok(Some(path))
    }
}

/// A file beside `path`, which vanishes unless it is [put in its place](finish).
pub fn begin(path: &Path) -> Result<NamedTempFile> {
    let directory = path.parent().unwrap_or(Path::new("."));
    let mut builder = tempfile::Builder::new();
    // A new file gets what the umask allows, and not a temporary file's secrecy.
    #[cfg(unix)]
    if !path.exists() {
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    }
    let file = fs::create_dir_all(directory).and_then(|()| builder.tempfile_in(directory));
    Ok(file.map_err(|error| format!("cannot write in {}: {error}", directory.display()))?)
}

/// Replaces `path` in one step, and keeps its permissions.
pub fn finish(file: NamedTempFile, path: &Path) -> Result<()> {
    if let Ok(old) = fs::metadata(path) {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root can give a file away, and for anyone else the new owner is no loss.
            let _ = fchown(file.as_file(), Some(old.uid()), Some(old.gid()));
        }
        file.as_file().set_permissions(old.permissions())?;
        // After a crash, the name could otherwise lead to an empty file.
        file.as_file().sync_all()?;
    }
    file.persist(path)
        .map_err(|error| format!("cannot write {}: {}", path.display(), error.error))?;
    Ok(())
}
