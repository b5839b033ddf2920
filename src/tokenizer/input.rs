//! What a tokenizer can read from.

use std::borrow::Cow;
use std::rc::Rc;
use std::sync::Arc;

use bstr::BStr;

use super::RingBuffer;
use super::viewport::Viewport;
use crate::scan::Window;

/// The two things that a `Tokenizer` can hold. Nothing outside the crate can name this.
pub trait Storage {
    type Bytes: Clone + Send + Sync;
}

impl<'a> Storage for &'a [u8] {
    type Bytes = Viewport<'a>;
}

impl Storage for RingBuffer {
    type Bytes = Self;
}

/// A whole document, as text or as UTF-8 bytes: `str`, `String`, `[u8]`, `[u8; N]`, `Vec<u8>` or
/// `BStr`, also behind `&`, `Box`, `Rc`, `Arc` or `Cow`.
///
/// Tokens decode faster from text, which needs no validation. For another type of bytes, pass
/// `&bytes[..]`. This trait is sealed.
pub trait Input: Sealed {}

impl<T: Sealed + ?Sized> Input for T {}

pub trait Sealed {
    fn view(&self) -> Window<'_>;
}

impl Sealed for str {
    fn view(&self) -> Window<'_> {
        Window::Text(self)
    }
}

impl Sealed for [u8] {
    fn view(&self) -> Window<'_> {
        Window::Bytes(self)
    }
}

/// Each of these types is the document that it holds or points to.
macro_rules! views_its_content {
    ($([$($generics:tt)*] $type:ty),*) => {$(
        impl<$($generics)*> Sealed for $type {
            fn view(&self) -> Window<'_> {
                (**self).view()
            }
        }
    )*};
}

views_its_content! {
    [] String,
    [] Vec<u8>,
    [] BStr,
    [T: Sealed + ?Sized] &T,
    [T: Sealed + ?Sized] Box<T>,
    [T: Sealed + ?Sized] Rc<T>,
    [T: Sealed + ?Sized] Arc<T>,
    [T: Sealed + ToOwned + ?Sized] Cow<'_, T>
}

impl<const N: usize> Sealed for [u8; N] {
    fn view(&self) -> Window<'_> {
        Window::Bytes(self)
    }
}
