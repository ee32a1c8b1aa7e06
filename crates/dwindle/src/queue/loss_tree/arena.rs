//! Storage for nodes, addressed by 32-bit index.

use std::ops::{Index, IndexMut};

#[derive(Clone)]
pub(super) struct Arena<T> {
    nodes: Vec<T>,
    /// Reused last in, first out, while they are still in the cache.
    released: Vec<u32>,
}

impl<T> Arena<T> {
    pub fn new() -> Self {
        Self { nodes: Vec::new(), released: Vec::new() }
    }

    pub fn add(&mut self, node: T) -> u32 {
        if let Some(index) = self.released.pop() {
            self[index] = node;
            return index;
        }
        self.nodes.push(node);
        self.nodes.len() as u32 - 1
    }

    pub fn release(&mut self, index: u32) {
        self.released.push(index);
    }
}

impl<T> Index<u32> for Arena<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: u32) -> &T {
        &self.nodes[index as usize]
    }
}

impl<T> IndexMut<u32> for Arena<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.nodes[index as usize]
    }
}
