//! The kinds of error: each one's name, and what it means.

use std::fmt;

macro_rules! codes {
    ($($variant:ident $name:literal $meaning:literal)*) => {
        /// The kind of a [`ParseError`](super::ParseError). It prints as its name, which is stable.
        ///
        /// The codes for tokens are [the standard's]. Those for tree construction are this crate's own, except
        /// the code for a trailing solidus.
        ///
        /// ```
        /// use tagstream::check::Code;
        ///
        /// assert_eq!(Code::from_name("eof-in-tag"), Some(Code::EofInTag));
        /// ```
        ///
        /// [the standard's]: https://html.spec.whatwg.org/multipage/parsing.html#parse-errors
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $(#[doc = concat!("`", $name, "`: ", $meaning, ".")] $variant,)*
        }

        const CODES: &[(Code, &str, &str)] = &[$((Code::$variant, $name, $meaning),)*];
    };
}

codes! {
    // In tokens.
    AbruptClosingOfEmptyComment "abrupt-closing-of-empty-comment" "an empty comment is written `<!---->`"
    AbruptDoctypePublicIdentifier "abrupt-doctype-public-identifier" "the doctype ends inside its public identifier"
    AbruptDoctypeSystemIdentifier "abrupt-doctype-system-identifier" "the doctype ends inside its system identifier"
    AbsenceOfDigitsInNumericCharacterReference "absence-of-digits-in-numeric-character-reference" "this numeric reference has no digits"
    CdataInHtmlContent "cdata-in-html-content" "outside SVG and MathML, CDATA is read as a comment"
    CharacterReferenceOutsideUnicodeRange "character-reference-outside-unicode-range" "this reference is beyond Unicode"
    ControlCharacterInInputStream "control-character-in-input-stream" "this control character is not allowed"
    ControlCharacterReference "control-character-reference" "this reference is to a control character"
    DisallowedProcessingInstructionTarget "disallowed-processing-instruction-target" "an XML declaration or style sheet is read as a comment"
    DuplicateAttribute "duplicate-attribute" "this attribute repeats a name, and is ignored"
    EndTagWithAttributes "end-tag-with-attributes" "an end tag cannot have attributes"
    EndTagWithTrailingSolidus "end-tag-with-trailing-solidus" "an end tag cannot end in `/>`"
    EofBeforeTagName "eof-before-tag-name" "the input ends where a tag's name should start"
    EofInCdata "eof-in-cdata" "this CDATA section has no `]]>`"
    EofInComment "eof-in-comment" "this comment has no `-->`"
    EofInDoctype "eof-in-doctype" "this doctype has no `>`"
    EofInProcessingInstruction "eof-in-processing-instruction" "this processing instruction has no `>`"
    EofInScriptHtmlCommentLikeText "eof-in-script-html-comment-like-text" "the input ends inside a script's `<!--`"
    EofInTag "eof-in-tag" "the input ends inside this tag, which lacks a `>` or a closing quote"
    IncorrectlyClosedComment "incorrectly-closed-comment" "a comment ends with `-->`, not `--!>`"
    IncorrectlyOpenedComment "incorrectly-opened-comment" "a comment starts with `<!--`"
    InvalidCharacterSequenceAfterDoctypeName "invalid-character-sequence-after-doctype-name" "only `PUBLIC` or `SYSTEM` can follow the doctype's name"
    InvalidFirstCharacterOfProcessingInstructionTarget "invalid-first-character-of-processing-instruction-target" "a target starts with a letter or `_`, so this is read as a comment"
    InvalidFirstCharacterOfTagName "invalid-first-character-of-tag-name" "no tag name follows; as text, `<` is written `&lt;`"
    InvalidProcessingInstructionTarget "invalid-processing-instruction-target" "a target has only letters, digits, `-` and `_`, so this is read as a comment"
    MissingAttributeValue "missing-attribute-value" "no value follows this `=`"
    MissingDoctypeName "missing-doctype-name" "the doctype has no name"
    MissingDoctypePublicIdentifier "missing-doctype-public-identifier" "no identifier follows `PUBLIC`"
    MissingDoctypeSystemIdentifier "missing-doctype-system-identifier" "no identifier follows `SYSTEM`"
    MissingEndTagName "missing-end-tag-name" "this end tag has no name"
    MissingQuoteBeforeDoctypePublicIdentifier "missing-quote-before-doctype-public-identifier" "the public identifier needs quotes"
    MissingQuoteBeforeDoctypeSystemIdentifier "missing-quote-before-doctype-system-identifier" "the system identifier needs quotes"
    MissingSemicolonAfterCharacterReference "missing-semicolon-after-character-reference" "this reference has no `;`"
    MissingWhitespaceAfterDoctypePublicKeyword "missing-whitespace-after-doctype-public-keyword" "a space must follow `PUBLIC`"
    MissingWhitespaceAfterDoctypeSystemKeyword "missing-whitespace-after-doctype-system-keyword" "a space must follow `SYSTEM`"
    MissingWhitespaceBeforeDoctypeName "missing-whitespace-before-doctype-name" "a space must follow `DOCTYPE`"
    MissingWhitespaceBetweenAttributes "missing-whitespace-between-attributes" "a space must separate attributes"
    MissingWhitespaceBetweenDoctypePublicAndSystemIdentifiers "missing-whitespace-between-doctype-public-and-system-identifiers" "a space must separate the identifiers"
    NestedComment "nested-comment" "comments do not nest"
    NoncharacterCharacterReference "noncharacter-character-reference" "this reference is to a noncharacter"
    NoncharacterInInputStream "noncharacter-in-input-stream" "this noncharacter is not allowed"
    NullCharacterReference "null-character-reference" "this reference is to U+0000"
    SurrogateCharacterReference "surrogate-character-reference" "this reference is to a surrogate"
    SurrogateInInputStream "surrogate-in-input-stream" "this surrogate is not allowed"
    UnexpectedCharacterAfterDoctypeSystemIdentifier "unexpected-character-after-doctype-system-identifier" "nothing can follow the system identifier"
    UnexpectedCharacterInAttributeName "unexpected-character-in-attribute-name" "an attribute's name cannot have a quote or `<`"
    UnexpectedCharacterInUnquotedAttributeValue "unexpected-character-in-unquoted-attribute-value" "a value with this character needs quotes"
    UnexpectedEqualsSignBeforeAttributeName "unexpected-equals-sign-before-attribute-name" "no attribute name comes before this `=`"
    UnexpectedNullCharacter "unexpected-null-character" "U+0000 is not allowed"
    UnexpectedSolidusInTag "unexpected-solidus-in-tag" "a `/` in a tag belongs directly before its `>`"
    UnknownNamedCharacterReference "unknown-named-character-reference" "no character has this name; as text, `&` is written `&amp;`"

    // In tree construction.
    ContentAfterBody "content-after-body" "something follows the end of the body"
    ContentMovedOutOfTable "content-moved-out-of-table" "something is in a table but in no cell"
    LegacyDoctype "legacy-doctype" "the doctype is not `<!DOCTYPE html>`"
    MismatchedEndTag "mismatched-end-tag" "a heading ends with the tag of another level"
    MisnestedFormatting "misnested-formatting" "a formatting element ends before one inside it"
    MisplacedDoctype "misplaced-doctype" "a doctype belongs at the start of a document, and is ignored here"
    MisplacedStartTag "misplaced-start-tag" "a start tag is not allowed where it stands"
    MisplacedText "misplaced-text" "text is not allowed where it stands"
    MissingDoctype "missing-doctype" "the document does not start with `<!DOCTYPE html>`"
    NonVoidHtmlElementStartTagWithTrailingSolidus "non-void-html-element-start-tag-with-trailing-solidus" "`/>` does not end an HTML element"
    StrayEndTag "stray-end-tag" "an end tag has no element that it can end"
    UnclosedElement "unclosed-element" "an element lacks an end tag that it must have"
}

impl Code {
    /// Every code.
    pub fn all() -> impl Iterator<Item = Self> {
        CODES.iter().map(|&(code, ..)| code)
    }

    /// The code with this name, in any ASCII case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::all().find(|code| code.name().eq_ignore_ascii_case(name))
    }

    /// The name, such as `duplicate-attribute`.
    pub fn name(self) -> &'static str {
        CODES[self as usize].1
    }

    pub(super) fn meaning(self) -> &'static str {
        CODES[self as usize].2
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
