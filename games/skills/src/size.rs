//! Estimates of the memory that strings and lists hold.

/// About what an allocator adds to each block.
const OVERHEAD: usize = 16;

pub(crate) fn text(text: &String) -> usize {
    text.capacity() + OVERHEAD
}

pub(crate) fn flat<T>(items: &Vec<T>) -> usize {
    items.capacity() * size_of::<T>() + OVERHEAD
}

/// A list whose items hold memory of their own.
pub(crate) fn nested<T>(items: &Vec<T>, bytes_of: impl Fn(&T) -> usize) -> usize {
    flat(items) + items.iter().map(bytes_of).sum::<usize>()
}
