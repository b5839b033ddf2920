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

impl Sealed for String {
    fn view(&self) -> Window<'_> {
        self.as_str().view()
    }
}

impl Sealed for Vec<u8> {
    fn view(&self) -> Window<'_> {
        self[..].view()
    }
}

impl Sealed for BStr {
    fn view(&self) -> Window<'_> {
        (**self).view()
    }
}

impl<const N: usize> Sealed for [u8; N] {
    fn view(&self) -> Window<'_> {
        self[..].view()
    }
}

impl<T: Sealed + ?Sized> Sealed for &T {
    fn view(&self) -> Window<'_> {
        (**self).view()
    }
}

impl<T: Sealed + ?Sized> Sealed for Box<T> {
    fn view(&self) -> Window<'_> {
        (**self).view()
    }
}

impl<T: Sealed + ?Sized> Sealed for Rc<T> {
    fn view(&self) -> Window<'_> {
        (**self).view()
    }
}

impl<T: Sealed + ?Sized> Sealed for Arc<T> {
    fn view(&self) -> Window<'_> {
        (**self).view()
    }
}

impl<T: Sealed + ToOwned + ?Sized> Sealed for Cow<'_, T> {
    fn view(&self) -> Window<'_> {
        (**self).view()
    }
}
