//! Cleans comments, one a line on stdin, on four threads that share one sanitizer plan.
//!
//! `echo '<b onclick=go()>Hi' | cargo run --example clean_comments`

use std::{error::Error, io, thread};

use tagstream::sanitize::{Plan, Policy, PolicyError, Removal};

const THREADS: usize = 4;

fn comment_plan() -> Result<Plan, PolicyError> {
    Policy::text_only()
        .allow_tags(["a", "b", "blockquote", "br", "code", "em", "i", "p", "pre", "strong"])
        .allow_tag_attributes("a", ["href"])
        .url_schemes(["https", "mailto"])
        .relative_urls(false)
        .link_rel("nofollow ugc")
        .other_tags(Removal::Escape)
        .build()
}

fn main() -> Result<(), Box<dyn Error>> {
    let plan = comment_plan()?;
    let comments = io::stdin().lines().collect::<io::Result<Vec<_>>>()?;
    let clean = |batch: &[String]| batch.iter().map(|html| plan.sanitize(html)).collect::<Vec<_>>();

    thread::scope(|scope| {
        let workers: Vec<_> = comments
            .chunks(comments.len().div_ceil(THREADS).max(1))
            .map(|batch| scope.spawn(move || clean(batch)))
            .collect();
        for worker in workers {
            for html in worker.join().expect("a worker panicked") {
                println!("{}", html?);
            }
        }
        Ok(())
    })
}
