//! The growth benchmark's shapes and stages for text, Markdown and URLs.

use tagstream::extract::{self, BaseUrl, MarkdownOptions, TextOptions, UrlOptions, Urls};
use tagstream::tree;

use crate::Written;

pub const TEXT_SHAPES: &[&str] = &[
    "{<table><tfoot><td>x}",
    "<div><template shadowrootmode=open>{<slot></slot>}</template>{<b>x</b>}",
    "{<div>x}{</div>}",
    "<p>{<b #i>}{<p>x}",
    "{<b><div></b>}",
    "<p><b style='{none;}'>{<p>x}",
    "<i style='none{/*}{(}'>",
    "<table>{<td>}x",
    "{ \x01}",
];

pub const MARKDOWN_SHAPES: &[&str] = &[
    "{<font><table><td>x<td>y</table>}",
    "{<div><h1>x</h1><p>y<pre>z</pre><img src=a>}",
    "<math>{<mfrac>}x",
    "<table>{<tr><td rowspan=0>x}",
    "{<ol reversed><li>x}",
    "<picture>{<source><img>}",
    "<picture><source srcset={x}>{<img alt=a>}",
    "<picture><source {a#i }>{<img alt=a>}",
    "<span {a#i }>{$x$<br>}",
    "<span class='{a }'>{$x$<br>}",
    "<math>{<mspace/><mfrac><mi>a</mi><mi>b</mi></mfrac>}",
    "<table><th>{<td>$<td>1<td>)}<tr>{<td colspan=2>1}",
    "<table><td>1{<td>%}",
    "{<div class=fragment>}{<div class=line>x</div>}",
    "{<blockquote>}{<p>x}",
    "{<ul><li>}{<p>x}",
    "<table><th>{<td colspan=1000 rowspan=65534>x}",
    "<table>{<th>x}{<tr><td>x}",
    "{<table><td>x}",
    "<pre>{`}",
    "<div class='{a }'>{<pre>x</pre>}",
    "<ol reversed>{<li>x}",
    "<li>{&nbsp;}{<input>}",
    "<a href={xx}>{<div>x</div>}",
    "<base href=/{xx}/>{<a href=a>x</a>}",
    "{<em>x}{</em>x}",
    "{<b>x</b>.<i>[</i>}",
    "{*a _ [<b `&a}",
    "{[<br>}",
    "{http://a/*}{www.*}",
    "<p><a href=x title='{\n}t'>x{<p>x         }",
];

pub const CONTENT_SHAPES: &[&str] = &[
    "{<div class=comment>x#i}",
    "<div class='{a }'>{<p>x}",
    "<p><b class='{a }'>{<p>x}",
    "{<h1><a href=a>x</a></h1>}",
    "<p>Tea is a drink.{<a href=#n#i>1</a> and more}{<aside id=n#i>x}",
    "{<figure><img><figcaption>x#i}",
    "<h1>x{<span>}[<a href=a>x</a>]",
    "<pre>{<button>}x",
    "{<div hidden><h1>x}",
    "{<span class=a>x#i<br><br>}",
    "{<table><th>x<td>y}",
    "<table>{<td colspan=1000 rowspan=65534>x}{<tr>}",
    "<table>{<th>x}{<tr><td>x}",
    "<div itemscope itemref='{a }'></div><p id=a itemprop=b>{x}",
    "{<p id=a#i itemscope itemprop='a b' itemref='a#i0 a#i1'></p>}<p itemscope itemref=a1>",
    "{<p itemscope itemref=a></p>}<div id=a>{<i></i>}",
    "<div itemscope>{<div itemprop=a>x}",
    "<div itemscope><p itemprop='{a#i }'>{x}",
    "<div itemscope><div itemscope itemprop='{a#i }' itemtype={x}>",
    "<div itemscope><div itemscope itemprop='{a#i }' itemtype='{a#i }'>",
    "{<div itemscope itemref=a></div>}<p id=a itemprop='{a#i }'>",
    "{<div itemscope itemref=a></div>}<p id=a itemprop={x}>",
    "{<div itemscope itemref=a></div>}<p id=a itemprop=b {a#i }>",
    "<script type=application/ld+json>{<!-- }{/* }{[}{, }</script>",
    "<meta property='{og:a }' content={x}>",
    "<title>green tea</title><p>{&amp;}{<br>green tea}",
    "<title>{a - }</title>{<h1><div>a}",
    "<h1>x</h1>{<a rel=author>}{by Ann Reed, }",
    "<h1>x</h1>{<time class=date>1/2/2020 }{<p>by A B}",
    "{<meta name=author content=a#i>}",
    "<base href=/{xx}/>{<link rel=icon href=a>}",
];

pub const URL_SHAPES: &[&str] = &[
    "<a href=a>{x<img src=b>}",
    "{<link href=a>}<base href=/b/>",
    "<base href=/{xx}/>{<a href=a>x</a>}",
    "<x{xx} rel={xx} srcset='{a&amp;, }'>",
    "<a {a#i }href=a>",
    "<a rel={r} ping='{a }'>",
    "<meta {a#i }content='0;{a}' http-equiv=refresh>",
];

fn address() -> BaseUrl {
    BaseUrl::parse("https://example.org/").unwrap()
}

/// As the command reads a page for these jobs.
fn parse(html: &str) -> Result<tree::Document<'_>, tree::Error> {
    tree::Options::new().max_depth(usize::MAX).parse(html)
}

pub fn text(html: &str) -> Written {
    Ok(TextOptions::new().paragraphs(true).text(html)?.len())
}

pub fn markdown(html: &str) -> Written {
    Ok(MarkdownOptions::new().base_url(address()).markdown_of(&parse(html)?).len())
}

/// Main content, metadata and tables.
pub fn content(html: &str) -> Written {
    let document = parse(html)?;
    let main = extract::main_content(&document);
    let metadata = extract::metadata(&document, Some(&address())).into_json();
    let tables: usize =
        extract::tables([document.root()])?.iter().map(|it| it.to_csv().len()).sum();
    Ok(main.to_markdown().len() + main.to_html().len() + metadata.len() + tables)
}

/// Converts each paragraph alone.
pub fn markdown_parts(html: &str) -> Written {
    let (document, options) = (parse(html)?, MarkdownOptions::new().base_url(address()));
    let parts = document.root().descendants().filter(|node| node.is("p"));
    Ok(parts.map(|part| options.markdown_of(part).len()).sum())
}

/// Streams in small chunks, and resolves every URL.
pub fn urls(html: &str) -> Written {
    let mut urls = Urls::with_options(UrlOptions::new().targets(true).base_url(address()));
    let mut len = 0;
    for chunk in html.as_bytes().chunks(16).map(Some).chain([None]) {
        match chunk {
            Some(chunk) => urls.feed(chunk)?,
            None => urls.close(),
        }
        while let Some(found) = urls.next_url()? {
            len += found.url().len();
        }
    }
    Ok(len)
}
