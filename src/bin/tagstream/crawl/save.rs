//! Writing a page's file whole or not at all, for those who may read the page and no others.

use std::fs::{self, File, Metadata};
use std::io::{self, Seek};
use std::path::Path;
use std::sync::RwLock;

use tempfile::SpooledTempFile;

use super::destination::resolve;
use super::inputs::Input;
use crate::Result;

/// A longer output waits on the disk.
const IN_MEMORY: usize = 1 << 20;

/// Shared while a temporary file has a name, and taken by a signal before it ends the process.
static NAMED: RwLock<()> = RwLock::new(());

/// Where the output for `path` waits until it is whole. It has no name, so nothing can leave it behind.
pub fn draft(path: &Path) -> SpooledTempFile {
    let directory = path.ancestors().skip(1).find(|it| it.is_dir());
    tempfile::spooled_tempfile_in(IN_MEMORY, directory.unwrap_or(Path::new(".")))
}

/// Puts `draft` in the place of the page at `path`.
pub fn replace(path: &Path, draft: SpooledTempFile) -> Result<()> {
    let page = fs::metadata(path)?;
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::nlink(&page) > 1 {
        return Err("this file has other names (hard links), which an edit in place would part it from; use --out-dir".into());
    }
    write(path, draft, &page, &[])
}

/// Saves `draft` at `path`, as the output for `input`.
pub fn copy(path: &Path, draft: SpooledTempFile, input: &Input) -> Result<()> {
    let (place, directory) = (resolve(path), path.parent().unwrap_or(path));
    let made = fs::create_dir_all(directory);
    made.map_err(|error| format!("cannot write in {}: {error}", directory.display()))?;
    // A directory can be what keeps a page private.
    let left = input.directories().map(resolve).filter(|it| !place.starts_with(it));
    let left = Vec::from_iter(left.flat_map(fs::metadata));
    write(path, draft, &fs::metadata(input.path().unwrap_or(path))?, &left)
}

fn write(
    path: &Path,
    mut draft: SpooledTempFile,
    page: &Metadata,
    left: &[Metadata],
) -> Result<()> {
    let mut write = || {
        let _named = NAMED.read();
        let old = fs::metadata(path).ok();
        let mut builder = tempfile::Builder::new();
        // A new file gets what the umask allows, and not a temporary file's secrecy.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut file = builder.tempfile_in(path.parent().unwrap_or(Path::new(".")))?;
        set_access(file.as_file(), old.as_ref(), page, left)?;
        draft.rewind()?;
        io::copy(&mut draft, file.as_file_mut())?;
        if old.is_some() {
            // After a crash, the name could otherwise lead to an empty file.
            file.as_file().sync_all()?;
        }
        file.persist(path).map(drop).map_err(io::Error::from)
    };
    Ok(write().map_err(|error| format!("cannot write {}: {error}", path.display()))?)
}

/// Gives `file` the owner, group and mode of the `old` one, less any reader that `page` does not have, or
/// that is kept out by the directories which the page has `left`.
#[cfg(unix)]
fn set_access(
    file: &File,
    old: Option<&Metadata>,
    page: &Metadata,
    left: &[Metadata],
) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    let new = file.metadata()?;
    let allowed = left.iter().fold(page.mode(), |mode, directory| match directory.mode() & 0o011 {
        0o001 | 0o011 => mode,
        0o010 if directory.gid() == page.gid() => mode & !0o007,
        _ => mode & !0o077,
    });
    let (model, is_private) = (old.unwrap_or(&new), allowed & 0o004 == 0);
    let group = if is_private { page.gid() } else { model.gid() };
    // Only root can give a file away, but any member of a group can give the file that.
    let _ = fchown(file, Some(model.uid()), None);
    let has_group = fchown(file, None, Some(group)).is_ok();
    let mut mode = model.mode() & 0o7777;
    if is_private {
        mode &= allowed | 0o7700;
    }
    if !has_group {
        mode &= !0o070 | mode << 3;
    }
    file.set_permissions(PermissionsExt::from_mode(mode))
}

#[cfg(not(unix))]
fn set_access(file: &File, old: Option<&Metadata>, _: &Metadata, _: &[Metadata]) -> io::Result<()> {
    old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))
}

/// Makes the signals that end a process wait until no temporary file has a name. Call it before any
/// other thread is started, since a thread inherits what is blocked.
///
/// They are raised again and not handled, so one that is ignored, as under `nohup`, stays so.
pub fn defer_signals() -> Result<()> {
    #[cfg(unix)]
    {
        use nix::sys::signal::Signal::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ};
        use nix::sys::signal::{SigSet, raise};

        let signals = SigSet::from_iter([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ]);
        signals.thread_block()?;
        std::thread::Builder::new().spawn(move || {
            while let Ok(signal) = signals.wait() {
                let _none_named = NAMED.write();
                let _ = (raise(signal), signals.thread_unblock(), signals.thread_block());
            }
        })?;
    }
    Ok(())
}
