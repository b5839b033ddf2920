//! The growth benchmark's shapes and stages for text, Markdown and URLs.

use std::hint::black_box;

use tagstream::extract::{self, BaseUrl, MarkdownOptions, TextOptions, UrlOptions, Urls};
use tagstream::tree;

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

pub fn text(html: &str) -> Result<(), String> {
    black_box(TextOptions::new().paragraphs(true).text(html).map_err(|error| error.to_string())?);
    Ok(())
}

pub fn markdown(html: &str) -> Result<(), String> {
    let document = tree::parse(html).map_err(|error| error.to_string())?;
    black_box(MarkdownOptions::new().base_url(address()).markdown_of(document.root()));
    Ok(())
}

/// Main content, metadata and tables.
pub fn content(html: &str) -> Result<(), String> {
    let document = tree::parse(html).map_err(|error| error.to_string())?;
    let main = extract::main_content(&document);
    black_box((main.to_markdown(), main.to_html(), extract::metadata(&document, Some(&address()))));
    black_box(extract::tables([document.root()]).map_err(|error| error.to_string())?);
    Ok(())
}

/// Converts each paragraph alone.
pub fn markdown_parts(html: &str) -> Result<(), String> {
    let document = tree::parse(html).map_err(|error| error.to_string())?;
    let options = MarkdownOptions::new().base_url(address());
    let parts = document.root().descendants().filter(|node| node.is("p"));
    parts.for_each(|part| _ = black_box(options.markdown_of(part)));
    Ok(())
}

/// Streams in small chunks, and resolves every URL.
pub fn urls(html: &str) -> Result<(), String> {
    let mut urls = Urls::with_options(UrlOptions::new().targets(true).base_url(address()));
    for chunk in html.as_bytes().chunks(16).map(Some).chain([None]) {
        match chunk {
            Some(chunk) => urls.feed(chunk).map_err(|error| error.to_string())?,
            None => urls.close(),
        }
        while black_box(urls.next_url().map_err(|error| error.to_string())?).is_some() {}
    }
    Ok(())
}
