//! A set of word classes. `for_breaking` declares the classes themselves.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitOrAssign};

/// There is room for 64 classes in each block. Add a block when `for_breaking` no longer compiles for want of room.
const BLOCKS: usize = 3;

/// One bit for each class. `A | B` has the classes of both.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Classes([u64; BLOCKS]);

/// `A | B` for a constant, where Rust cannot call the operator.
macro_rules! any_of {
    ($first:ident $(| $other:ident)*) => { $first$(.union($other))* };
}
pub(crate) use any_of;

impl Classes {
    pub const NONE: Self = Self([0; BLOCKS]);

    pub const fn nth(class: usize) -> Self {
        let mut blocks = [0; BLOCKS];
        blocks[class / 64] = 1 << (class % 64);
        Self(blocks)
    }

    #[inline]
    pub const fn union(mut self, other: Self) -> Self {
        let mut block = 0;
        while block < BLOCKS {
            self.0[block] |= other.0[block];
            block += 1;
        }
        self
    }

    /// Whether it has any of these classes.
    #[inline]
    pub fn has(self, classes: Self) -> bool {
        !(self & classes).is_empty()
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, block| all | block) == 0
    }
}

impl BitOr for Classes {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl BitOrAssign for Classes {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = self.union(other);
    }
}

impl BitAnd for Classes {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|block| self.0[block] & other.0[block]))
    }
}
