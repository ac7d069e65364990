//! How much memory a compiled kit holds.

use crate::{Component, Kit};

/// About what an allocator adds to each block.
const OVERHEAD: usize = 16;

impl Kit {
    /// An estimate of its bytes, from every part that a kit's author can make large.
    pub(crate) fn heap_bytes(&self) -> usize {
        let program = &self.program;
        size_of::<Self>()
            + [&self.name, &self.source, &self.assumes].map(text).iter().sum::<usize>()
            + nested(&self.assumptions, |(field, value)| text(field) + text(value))
            + nested(&self.files, |file| text(&file.name) + text(&file.text))
            + nested(&self.warnings, |warning| text(&warning.file) + text(&warning.message))
            + nested(&self.stats, |stat| text(&stat.name))
            + nested(&self.settings, |(name, _)| text(name))
            + nested(&self.components, component)
            + self.by_name.capacity() * size_of::<(String, usize)>()
            + self.by_name.keys().map(text).sum::<usize>()
            + nested(&self.priority, |rule| text(&rule.file))
            + nested(&self.methods, text)
            + flat(&program.code)
            + flat(&program.spans)
            + nested(&program.blocks, flat)
            + flat(&program.memory)
            + self.routes.heap_bytes()
    }
}

fn component(component: &Component) -> usize {
    text(&component.name)
        + text(&component.kind)
        + nested(&component.aliases, text)
        + nested(&component.params, |(name, value)| text(name) + text(value))
        + nested(&component.reducers, text)
}

fn text(text: &String) -> usize {
    text.capacity() + OVERHEAD
}

pub(crate) fn flat<T>(items: &Vec<T>) -> usize {
    items.capacity() * size_of::<T>() + OVERHEAD
}

/// A list whose items hold memory of their own.
pub(crate) fn nested<T>(items: &Vec<T>, bytes_of: impl Fn(&T) -> usize) -> usize {
    flat(items) + items.iter().map(bytes_of).sum::<usize>()
}
