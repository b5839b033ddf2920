//! A stream's events against the finished tree's.

use tagstream::stream::{Element, Event, Stream, StreamOptions};

/// What the standard does after an element has been inserted, which a stream cannot follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LaterChange {
    MergedAttributes,
    Adoption,
    FosterParenting,
    Frameset,
    Selectedcontent,
}

/// All that a stream told.
#[derive(Debug, Default, PartialEq)]
pub struct Told {
    /// Each event as it prints, but with neighbouring text joined and not quoted.
    pub lines: Vec<String>,
    /// Each event's spans and tags, and the names of its ancestors.
    pub details: Vec<String>,
    /// The later changes that show in the events themselves.
    pub changes: Vec<LaterChange>,
    /// For each written element, where its tag starts, and its parent's unless that is implied or a copy.
    parents: Vec<(u64, Option<u64>)>,
    /// How many ancestors each open element had when it started.
    open: Vec<usize>,
    has_body: bool,
}

pub fn push_line(lines: &mut Vec<String>, line: String, text: Option<&str>) {
    match (text, lines.last_mut()) {
        (Some(text), Some(last)) if last.starts_with('"') => *last += text,
        (Some(text), _) => lines.push(format!("\"{text}")),
        (None, _) => lines.push(line),
    }
}

pub fn path<'a>(ancestors: impl Iterator<Item = Element<'a>>) -> Vec<&'a str> {
    ancestors.map(|element| element.name()).collect()
}

impl Told {
    pub fn record(&mut self, event: Event<'_>) {
        let text = if let Event::Characters(text) = event { Some(text.text()) } else { None };
        push_line(&mut self.lines, event.to_string(), text.as_deref());
        let inner = self.open.last().map_or(0, |ancestors| ancestors + 1);
        match event {
            Event::StartElement(element) => {
                let ancestors = element.ancestors().count();
                // What is put before a table is not in the element whose events surround it.
                self.note(ancestors < inner, LaterChange::FosterParenting);
                self.note(element.is("frameset") && self.has_body, LaterChange::Frameset);
                self.note(element.is("selectedcontent"), LaterChange::Selectedcontent);
                self.has_body |= element.is("body");
                self.open.push(ancestors);
                let parent = element.parent().map(|parent| parent.start_tag());
                self.details.push(format!("{:?} {ancestors} {parent:?}", element.start_tag()));
            }
            Event::EndElement(element) => {
                let parent = element.parent().and_then(|parent| parent.span());
                self.parents
                    .extend(element.span().map(|span| (span.start, parent.map(|span| span.start))));
                let at_start = self.open.pop().expect("an end with no start");
                self.note(element.ancestors().count() != at_start, LaterChange::Adoption);
                self.details.push(format!("{:?} {:?}", element.start_tag(), element.end_tag()));
            }
            Event::Characters(text) => {
                self.note(text.ancestors().count() < inner, LaterChange::FosterParenting);
                self.details.push(format!("{text:?} {:?}", text.parent()));
            }
            other => self.details.push(format!("{other:?}")),
        }
    }

    fn note(&mut self, occurred: bool, change: LaterChange) {
        if occurred && !self.changes.contains(&change) {
            self.changes.push(change);
        }
    }
}

pub fn stream<'a>(options: &StreamOptions, chunks: impl IntoIterator<Item = &'a [u8]>) -> Told {
    let (mut stream, mut told) = (Stream::with_options(options.clone()), Told::default());
    for chunk in chunks.into_iter().map(Some).chain([None]) {
        match chunk {
            Some(chunk) => stream.feed(chunk).unwrap(),
            None => stream.close(),
        }
        while let Some(event) = stream.next_event().unwrap() {
            told.record(event);
        }
    }
    assert!(told.open.is_empty(), "a start with no end");
    told
}

/// Checks that the stream tells the same in `chunks` as whole, and the same as the tree `document`
/// but for later changes. Returns those that made it differ.
#[cfg(feature = "tree")]
pub fn check(
    options: &StreamOptions,
    document: &tagstream::tree::Document<'_>,
    chunks: &[&[u8]],
) -> Vec<LaterChange> {
    use tagstream::tree::Event;

    let html = document.source();
    let shown = format!("{:.2000}", format!("{html:?}"));
    let told = stream(options, [html.as_bytes()]);
    assert!(told == stream(options, chunks.iter().copied()), "chunking shows in {shown}");
    let eager = stream(&options.clone().eager_text(true), chunks.iter().copied());
    assert!(told.lines == eager.lines, "eager text changes {shown}");

    let mut expected = Vec::new();
    for event in document.events() {
        let text = if let Event::Characters(text) = &event { Some(&**text) } else { None };
        push_line(&mut expected, event.to_string(), text);
    }
    if told.lines == expected {
        return Vec::new();
    }
    // A merge only adds attributes to the end of an `html` or `body` line.
    let is_merged = |(ours, theirs): (&String, &String)| {
        let is_root =
            ours.starts_with("StartElement html") || ours.starts_with("StartElement body");
        ours == theirs || is_root && theirs.starts_with(&format!("{ours} "))
    };
    if told.lines.len() == expected.len() && told.lines.iter().zip(&expected).all(is_merged) {
        return vec![LaterChange::MergedAttributes];
    }
    assert!(!told.changes.is_empty(), "the stream and the tree differ on {shown}");
    check_beside_changes(&told, document, &shown);
    told.changes
}

/// A later change excuses only what it does. All text is there, and each element ends in its parent.
#[cfg(feature = "tree")]
fn check_beside_changes(told: &Told, document: &tagstream::tree::Document<'_>, shown: &str) {
    use tagstream::tree::NodeKind;

    let start = |node: tagstream::tree::Node<'_>| node.span().map(|span| span.start as u64);
    let elements = document.root().descendants().filter_map(|node| node.as_element());
    let in_tree = std::collections::HashMap::<_, _>::from_iter(
        elements.filter_map(|it| Some((start(*it)?, it.parent()?))),
    );
    let drops = told
        .changes
        .iter()
        .any(|it| matches!(it, LaterChange::Frameset | LaterChange::Selectedcontent));
    for (element, parent) in &told.parents {
        let Some(&expected) = in_tree.get(element) else {
            assert!(drops, "the tree lacks the element at {element} of {shown}");
            continue;
        };
        // The adoption agency gathers a block's children into a copy, even those that have ended.
        let is_gathered =
            told.changes.contains(&LaterChange::Adoption) && start(expected).is_none();
        assert!(
            start(expected) == *parent || is_gathered,
            "the parent of {element} differs in {shown}"
        );
    }
    let sorted = |text: String| {
        let mut bytes = text.into_bytes();
        bytes.sort_unstable();
        bytes
    };
    let ours = told.lines.iter().filter_map(|line| line.strip_prefix('"')).collect();
    let texts = document.root().descendants().filter(|node| matches!(node.kind(), NodeKind::Text));
    assert!(
        drops || sorted(ours) == sorted(texts.map(|node| node.text()).collect()),
        "the text differs in {shown}"
    );
}
