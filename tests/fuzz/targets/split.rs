//! Cutting input into chunks.

/// Chunks that are, in turn, one byte longer than each of `sizes`.
pub fn split(mut input: &[u8], sizes: [u8; 2]) -> Vec<&[u8]> {
    let next = |size: &u8| {
        input.split_off(..input.len().min(usize::from(*size) + 1)).filter(|chunk| !chunk.is_empty())
    };
    sizes.iter().cycle().map_while(next).collect()
}
