//! What `--out-dir` and `--in-place` may do to files.

use std::fs;

use super::scratch::directory;
use crate::command;

/// The exit code and standard error, in the working directory `root`.
fn run_in(root: &str, arguments: &str) -> (i32, String) {
    let output = command(&Vec::from_iter(arguments.split(' '))).current_dir(root).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn read(root: &str, name: &str) -> String {
    fs::read_to_string(format!("{root}/{name}")).unwrap()
}

#[test]
fn no_output_lands_on_any_input() {
    let pages = [("i.html", "<p>a"), ("sub/i.html", "<p>b"), ("sub/i.txt", "<p>c")];
    for arguments in [
        "sanitize --out-dir sub i.html sub/i.html",
        "sanitize --out-dir sub sub/i.html i.html",
        "sanitize --out-dir new/../sub i.html sub",
        "rewrite --out-dir sub .",
        "text --out-dir sub i.html ./sub/i.txt",
    ] {
        let root = directory("inputs", pages);
        let (code, stderr) = run_in(&root, arguments);
        assert!(code == 1 && stderr.contains("would overwrite the input"), "{arguments}: {stderr}");
        assert!(pages.iter().all(|(name, page)| read(&root, name) == *page), "{arguments}");
    }
}

#[test]
fn text_is_never_saved_as_a_page() {
    let root = directory("extensions", [("a.b.HTML", "&lt;script&gt;")]);
    assert_eq!(
        [run_in(&root, "text --out-dir . .").0, run_in(&root, "markdown --out-dir . .").0],
        [0, 0]
    );
    assert_eq!(read(&root, "a.b.txt"), "<script>\n");
    assert_eq!(read(&root, "a.b.HTML"), "&lt;script&gt;");
    assert!(read(&root, "a.b.md").contains("script"));
}

#[test]
fn html_is_not_taken_for_xhtml() {
    let page = "<?xml version='1.0'?><html xmlns='http://www.w3.org/1999/xhtml'><p>a</p></html>";
    let root = directory("xhtml-names", ["a.xhtml", "b.htm", "c.xml"].map(|it| (it, page)));
    assert_eq!(run_in(&root, "sanitize --out-dir out a.xhtml b.htm").0, 0);
    assert_eq!(["out/a.html", "out/b.htm"].map(|name| read(&root, name)), ["<p>a</p>"; 2]);
    let (_, stderr) = run_in(&root, "rewrite --append p <br/> a.xhtml b.htm c.xml");
    assert!(stderr.lines().count() == 1 && stderr.contains("c.xml: warning"), "{stderr}");
}

#[cfg(unix)]
mod unix {
    use std::io::Write;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;

    use super::*;

    #[test]
    fn an_edit_in_place_reaches_nothing_that_was_not_named() {
        let root =
            directory("outside", ["site/a.html", "out.html", "old.html"].map(|it| (it, "<hr>x")));
        symlink("../out.html", format!("{root}/site/soft.html")).unwrap();
        fs::hard_link(format!("{root}/old.html"), format!("{root}/site/hard.html")).unwrap();
        let (code, stderr) = run_in(&root, "rewrite --remove hr --in-place site");
        assert!(
            code == 1 && stderr.contains("leads outside") && stderr.contains("hard links"),
            "{stderr}"
        );
        let pages = ["site/a.html", "out.html", "old.html", "site/hard.html"];
        assert_eq!(
            pages.map(|name| read(&root, name).ends_with("<hr>x")),
            [false, true, true, true]
        );
        assert_eq!(run_in(&root, "rewrite --remove hr --in-place site/soft.html").0, 0);
        assert!(!read(&root, "out.html").contains("<hr>"));
    }

    #[test]
    fn a_copy_is_as_private_as_its_page() {
        let pages = ["site/a.html", "site/b.html", "site/own/c.html", "out/b.txt"];
        let root = directory("private", pages.map(|it| (it, "x")));
        let path = |name| format!("{root}/{name}");
        for (name, mode) in [
            ("site/a.html", 0o600),
            ("site/b.html", 0o640),
            ("site/own", 0o700),
            ("out/b.txt", 0o664),
        ] {
            fs::set_permissions(path(name), PermissionsExt::from_mode(mode)).unwrap();
        }
        // Only root can make this another group than the copy would have anyway.
        let _ = chown(path("site/b.html"), None, Some(4321));
        assert_eq!(run_in(&root, "text --out-dir out site").0, 0);
        let metadata = |name| fs::metadata(path(name)).unwrap();
        let modes =
            ["out/a.txt", "out/b.txt", "out/own/c.txt"].map(|name| metadata(name).mode() & 0o777);
        assert_eq!(modes, [0o600, 0o640, 0o600]);
        for (page, copy) in [
            ("site/own/c.html".into(), "named/site/own/c.txt"),
            (path("site/own/c.html"), "named/c.txt"),
        ] {
            command(&["text", "--out-dir=named", &page]).current_dir(&root).output().unwrap();
            assert_eq!(metadata(copy).mode() & 0o777, 0o600);
        }
        assert_eq!(metadata("out/b.txt").gid(), metadata("site/b.html").gid());
    }

    #[test]
    fn a_signal_ends_the_run_and_leaves_no_file() {
        let root = directory("signal", [("out/kept", "")]);
        let pipe = format!("{root}/a.html");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let mut child =
            command(&["rewrite", "--out-dir", &format!("{root}/out"), &pipe]).spawn().unwrap();
        // Once this has been taken, most of it has been written too.
        let mut pipe = fs::File::create(pipe).unwrap();
        pipe.write_all("<p>tea".repeat(400_000).as_bytes()).unwrap();
        let id = nix::unistd::Pid::from_raw(child.id().try_into().unwrap());
        nix::sys::signal::kill(id, nix::sys::signal::SIGTERM).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(15));
        assert_eq!(fs::read_dir(format!("{root}/out")).unwrap().count(), 1);
    }
}
