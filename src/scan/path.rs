//! The choice of instruction set.

use std::fmt;

use fearless_simd::Level;

/// An instruction set for the tokenizer to scan with.
///
/// The best one is chosen at run time, and all give the same tokens. Tests and benchmarks can
/// force one with [`Options::vector_path`](crate::Options::vector_path).
#[derive(Clone, Copy)]
pub struct VectorPath(pub(super) Option<Level>);

impl VectorPath {
    /// No bit masks: every token goes through the plain byte-wise states.
    pub const BYTEWISE: Self = Self(None);

    /// The widest instruction set that this CPU has.
    #[inline]
    pub fn best() -> Self {
        Self(Some(Level::new()).filter(|level| !level.is_fallback()))
    }

    /// Every path that this CPU can run, from [`BYTEWISE`](Self::BYTEWISE) up to the best.
    pub fn available() -> Vec<Self> {
        let mut paths = vec![Self::BYTEWISE];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        {
            let best = Level::new();
            let narrower = [
                best.as_sse2().map(Level::Sse2),
                best.as_sse4_2().map(Level::Sse4_2),
                best.as_avx2().map(Level::Avx2),
            ];
            paths.extend(narrower.map(Self).into_iter().filter(|path| path.0.is_some()));
        }
        paths.push(Self::best());
        paths.dedup_by_key(|path| path.name());
        paths
    }

    /// A short name, such as `bytewise`, `sse4.2`, `avx2` or `neon`.
    pub fn name(self) -> &'static str {
        match self.0 {
            None => "bytewise",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Some(level) => match level {
                Level::Sse2(_) => "sse2",
                Level::Sse4_2(_) => "sse4.2",
                Level::Avx2(_) => "avx2",
                _ => "avx512",
            },
            #[cfg(target_arch = "aarch64")]
            Some(_) => "neon",
            #[cfg(not(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64")))]
            Some(_) => "simd128",
        }
    }
}

impl fmt::Debug for VectorPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
