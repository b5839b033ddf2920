//! The blocking reader, and through it the core that all readers share.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read};

use tagstream::io::Reader;
use tagstream::stream::{Stream, StreamOptions};
use tagstream::{Error, Options, encoding, snapshot};

/// Gives each result in turn, and then the end.
struct Script(VecDeque<Result<&'static [u8], ErrorKind>>);

impl Read for Script {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        self.0.pop_front().unwrap_or(Ok(b""))?.read(room)
    }
}

/// The tokens up to the end or the first error.
fn drain(reader: &mut Reader<Script>) -> (String, Option<io::Error>) {
    let mut seen = String::new();
    loop {
        match reader.next_chunk() {
            Ok(Some(tokens)) => seen += &snapshot(tokens),
            Ok(None) => return (seen, None),
            Err(error) => return (seen, Some(error)),
        }
    }
}

#[test]
fn tokens_in_five_scripts_come_before_the_next_read() {
    for item in
        ["<li>café</li>", "<li>чай</li>", "<li>τσάι</li>", "<li>شاي</li>", "<li title=茶>お茶</li>"]
    {
        for cut in 1..item.len() {
            let (first, second) = item.as_bytes().split_at(cut);
            let mut reader = Reader::new(Script([Ok(first), Ok(second), Ok(b"unread")].into()));
            let seen = [(); 2].map(|()| snapshot(reader.next_chunk().unwrap().unwrap())).concat();
            assert_eq!((seen, reader.get_ref().0.len()), (snapshot(tagstream::tokenize(item)), 1));
        }
    }
}

#[test]
fn owned_tokens_go_on_after_a_pause_and_end_after_a_failure() {
    let script = [
        Ok(&b"<a><b"[..]),
        Err(ErrorKind::TimedOut),
        Ok(b">"),
        Err(ErrorKind::BrokenPipe),
        Ok(b"<i>"),
    ];
    let items = Reader::new(Script(script.into())).into_iter();
    let seen = items
        .map(|item| item.map_or_else(|error| error.kind().to_string(), |token| token.to_string()));
    assert_eq!(Vec::from_iter(seen), ["StartTag a", "timed out", "StartTag b", "broken pipe"]);
}

#[test]
fn a_reader_learns_of_xhtml_from_its_own_options_or_from_what_it_feeds() {
    let page = "<?xml version='1.0' encoding='utf-8'?><meta charset='latin1'/>é".as_bytes();
    let mut reader =
        Reader::with_options(page, Options::new().xhtml(true), encoding::Options::new());
    while reader.next_chunk().unwrap().is_some() {}
    assert_eq!(reader.detection().unwrap().name(), "UTF-8");
    for (xhtml, expected) in [(true, "UTF-8"), (false, "windows-1252")] {
        let (mut reader, mut stream) =
            (Reader::new(page), Stream::with_options(StreamOptions::new().xhtml(xhtml)));
        while reader.feed(&mut stream).unwrap() {}
        assert_eq!(reader.detection().unwrap().name(), expected);
    }
}

#[test]
fn interrupted_is_retried_and_would_block_changes_nothing() {
    let script = [
        Ok(&b"<p>\xD0"[..]),
        Err(ErrorKind::Interrupted),
        Err(ErrorKind::WouldBlock),
        Ok(b"<meta charset=koi8-r>"),
    ];
    let mut reader = Reader::new(Script(script.into()));
    let (before, error) = drain(&mut reader);
    assert_eq!((&*before, error.unwrap().kind()), ("StartTag p\n", ErrorKind::WouldBlock));
    assert_eq!(drain(&mut reader).0, "Data \"п\"\nStartTag meta charset=\"koi8-r\"\n");
    assert!(reader.next_chunk().unwrap().is_none());
}

#[test]
fn a_timeout_leaves_the_encoding_open_and_a_failure_settles_it() {
    for (kind, expected) in [
        (ErrorKind::WouldBlock, "KOI8-R"),
        (ErrorKind::TimedOut, "KOI8-R"),
        (ErrorKind::ConnectionReset, "UTF-8"),
    ] {
        let script = [Ok("<p>é<p>".as_bytes()), Err(kind), Ok(b"<meta charset=koi8-r>")];
        let mut reader = Reader::new(Script(script.into()));
        assert_eq!(drain(&mut reader).1.unwrap().kind(), kind);
        assert!(drain(&mut reader).1.is_none());
        assert_eq!(reader.detection().unwrap().name(), expected);
    }
}

#[test]
fn an_error_forces_no_decision_that_frees_no_token() {
    let pages: [[&[u8]; 2]; 3] =
        [[b"<", "p>é".as_bytes()], [b"\xEF", b"\xBB\xBF<p>\xC3\xA9"], [b"<p>\xC3", b"\xA9"]];
    for [first, second] in pages {
        let mut reader =
            Reader::new(Script([Ok(first), Err(ErrorKind::TimedOut), Ok(second)].into()));
        assert_eq!(drain(&mut reader).0 + &drain(&mut reader).0, "StartTag p\nData \"é\"\n");
    }
}

#[test]
fn an_error_comes_after_every_complete_token() {
    let script = [Ok("<p>é</p><a hr".as_bytes()), Err(ErrorKind::ConnectionReset), Ok(b"unread")];
    let mut reader = Reader::new(Script(script.into()));
    let (seen, error) = drain(&mut reader);
    assert_eq!(
        (&*seen, error.unwrap().kind()),
        ("StartTag p\nData \"é\"\nEndTag p\n", ErrorKind::ConnectionReset)
    );
    let (source, unconsumed) = reader.into_parts();
    assert_eq!((source.0.len(), &*unconsumed), (1, &b"<a hr"[..]));
}

#[test]
fn the_hold_limit_leaves_the_bytes_to_the_caller() {
    let script = Script([Ok(&b"<p><!-- a"[..]), Ok(b"nd so on"), Ok(b"unread")].into());
    let mut reader =
        Reader::with_options(script, Options::new().max_held(8), encoding::Options::new());
    let (seen, error) = drain(&mut reader);
    assert_eq!((&*seen, error.unwrap().downcast::<Error>().unwrap().offset()), ("StartTag p\n", 3));
    assert_eq!(reader.into_parts().1, b"<!-- and so on");
}

#[test]
fn tokens_left_by_a_loop_come_before_the_next_read() {
    let mut reader =
        Reader::new(Script([Ok(&b"<a><b><c>text"[..]), Err(ErrorKind::TimedOut)].into()));
    let mut one = || {
        reader
            .next_chunk()
            .map(|tokens| snapshot(tokens.unwrap().take(1)))
            .map_err(|error| error.kind())
    };
    let results = [one(), one(), one(), one(), one()];
    let [a, b, c, text] = ["StartTag a\n", "StartTag b\n", "StartTag c\n", "Data \"text\"\n"]
        .map(|line| Ok(line.into()));
    assert_eq!(results, [a, b, c, Err(ErrorKind::TimedOut), text]);
}

#[test]
fn spans_count_utf8_after_the_mark_and_malformed_bytes_are_reported() {
    for (page, end, is_malformed) in
        [(&b"\xFF\xFE\xE9\0"[..], 2, false), (b"\xEF\xBB\xBFa\xFF", 2, true)]
    {
        let (mut reader, mut spans) = (Reader::new(page), Vec::new());
        while let Some(tokens) = reader.next_chunk().unwrap() {
            spans.extend(tokens.map(|token| (token.span().start, token.span().end)));
        }
        assert_eq!((spans, reader.is_malformed()), (vec![(0, end)], is_malformed));
    }
}
