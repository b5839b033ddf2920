//! A proxy's body: a stream of chunks in, and one out.

use std::error::Error;

use futures_util::stream::{self, Stream, StreamExt};

use super::{Element, Rewriter};

type AnyError = Box<dyn Error + Send + Sync>;

impl Rewriter {
    /// The edited page as a stream of chunks, from a stream of chunks such as `Bytes` or `Vec<u8>`.
    ///
    /// It awaits `edit` with each element that matches. Input is read only when output is asked
    /// for, so a slow client slows the origin. The stream is `Send` if its parts are, and ends after its
    /// first error, whether from `chunks`, from `edit`, or an [`Error`](super::Error).
    ///
    /// ```
    /// use futures_lite::{StreamExt, future, stream};
    ///
    /// let chunks = stream::iter(["<p>Tea <x-pri", "ce></x-price>"]).map(|chunk| Ok::<_, std::io::Error>(Vec::from(chunk)));
    /// let rewriter = tagstream::rewrite::Rewriter::new(&["x-price".parse()?])?;
    /// let body = rewriter.over(chunks, async |price| {
    ///     price.replace_with_text(future::ready("3").await);
    ///     Ok(())
    /// });
    /// let page: Vec<Vec<u8>> = future::block_on(body.try_collect())?;
    /// assert_eq!(page.concat(), b"<p>Tea 3");
    /// # Ok::<(), Box<dyn std::error::Error + Send + Sync>>(())
    /// ```
    pub fn over<Chunk, E>(
        self,
        chunks: impl Stream<Item = Result<Chunk, E>>,
        edit: impl AsyncFnMut(&mut Element<'_>) -> Result<(), AnyError>,
    ) -> impl Stream<Item = Result<Chunk, AnyError>> + Unpin
    where
        Chunk: AsRef<[u8]> + From<Vec<u8>>,
        E: Into<AnyError>,
    {
        let state = (self, Box::pin(chunks), edit);
        Box::pin(stream::try_unfold(state, |(mut rewriter, mut chunks, mut edit)| async move {
            while !rewriter.is_finished() {
                match chunks.next().await {
                    Some(chunk) => rewriter.feed(chunk.map_err(Into::into)?)?,
                    None => rewriter.close(),
                }
                while let Some(mut element) = rewriter.next_element()? {
                    edit(&mut element).await?;
                }
                if let output @ [_, ..] = rewriter.take_output() {
                    return Ok(Some((output.to_vec().into(), (rewriter, chunks, edit))));
                }
            }
            Ok(None)
        }))
    }
}
