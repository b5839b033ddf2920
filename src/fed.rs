//! What the types that take chunks have in common.

/// Implements `Debug` and `io::Feed` for a type with its own `feed` and `close`, whose field `$inner` takes
/// the chunks. Any `$method` overrides one of the trait's defaults.
macro_rules! fed {
    ($type:ident, $inner:ident $(, $method:item)*) => {
        impl std::fmt::Debug for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let mut out = f.debug_struct(stringify!($type));
                out.field("offset", &self.$inner.offset()).finish_non_exhaustive()
            }
        }

        #[cfg(feature = "encoding")]
        impl crate::io::Feed for $type {
            fn feed(&mut self, chunk: &[u8]) -> std::io::Result<()> {
                Ok(self.feed(chunk)?)
            }

            fn close(&mut self) {
                self.close();
            }

            fn is_xhtml(&self) -> bool {
                self.$inner.is_xhtml()
            }

            $($method)*
        }
    };
}

/// The same for a type whose `feed` and `close` are just those of `$inner`, and so are written here.
macro_rules! fed_through {
    ($type:ident, $inner:ident $(, $method:item)*) => {
        impl $type {
            /// Copies in a chunk of UTF-8, which may end anywhere. Take the results after each feed, or
            /// the chunks pile up.
            ///
            /// # Errors
            ///
            /// As for [`Stream::feed`](crate::stream::Stream::feed).
            pub fn feed(&mut self, chunk: impl AsRef<[u8]>) -> Result<(), crate::error::Error> {
                self.$inner.feed(chunk.as_ref())
            }

            /// Ends the input, so that whatever is held comes out.
            pub fn close(&mut self) {
                self.$inner.close();
            }
        }

        crate::fed::fed!($type, $inner $(, $method)*);
    };
}

pub(crate) use {fed, fed_through};
