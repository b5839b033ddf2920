//! Files for the command to read.

use std::fs;
use std::path::Path;

/// Makes a directory afresh with these files in it, and returns its path.
pub fn directory<P: AsRef<Path>, C: AsRef<[u8]>>(
    name: &str,
    files: impl IntoIterator<Item = (P, C)>,
) -> String {
    let root = format!("{}/cli/{name}", env!("CARGO_TARGET_TMPDIR"));
    let _ = fs::remove_dir_all(&root);
    for (path, content) in files {
        let path = Path::new(&root).join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    root
}
