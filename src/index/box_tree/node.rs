//! Up to eight boxes, laid out so that they are tested together.

use glam::{DVec3, Vec3A};
use wide::f32x8;

use crate::index::Bounds;

pub const WIDTH: usize = 8;

/// A box in single precision.
#[derive(Clone, Copy)]
pub struct Extent {
    pub min: Vec3A,
    pub max: Vec3A,
}

impl Extent {
    /// Rounded outwards.
    #[inline]
    pub fn around(bounds: Bounds) -> Self {
        let step = |corner: DVec3| corner.abs() * f64::from(f32::EPSILON) + f64::from(f32::MIN_POSITIVE);
        Self { min: (bounds.min - step(bounds.min)).as_vec3a(), max: (bounds.max + step(bounds.max)).as_vec3a() }
    }

    pub fn enclosing(extents: impl Iterator<Item = Self>) -> Self {
        extents.fold(Self { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY }, Self::union)
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn contains(self, other: Self) -> bool {
        (self.min.cmple(other.min) & self.max.cmpge(other.max)).all()
    }

    /// The measure of size. Unlike volume, it tells flat boxes apart.
    pub fn girth(self) -> f32 {
        (self.max - self.min).element_sum()
    }

    #[inline]
    pub fn bounds(self) -> Bounds {
        Bounds { min: self.min.as_dvec3(), max: self.max.as_dvec3() }
    }
}

/// A box with what it holds: a key at the bottom of the tree, a node above.
pub type Entry = (Extent, u32);

/// Which box of which node.
#[derive(Clone, Copy, PartialEq)]
pub struct Seat(u32);

impl Seat {
    pub const NONE: Self = Self(u32::MAX);

    pub fn new(node: u32, lane: usize) -> Self {
        Self(node * WIDTH as u32 + lane as u32)
    }

    pub fn node(self) -> u32 {
        self.0 / WIDTH as u32
    }

    pub fn lane(self) -> usize {
        self.0 as usize % WIDTH
    }
}

#[repr(align(64))]
pub struct Node {
    min: [[f32; WIDTH]; 3],
    max: [[f32; WIDTH]; 3],
    pub children: [u32; WIDTH],
    pub len: usize,
    /// Whether its children are keys.
    pub is_bottom: bool,
    /// Where its own box is.
    pub seat: Seat,
}

impl Node {
    pub fn new(is_bottom: bool) -> Self {
        Self {
            min: [[0.0; WIDTH]; 3],
            max: [[0.0; WIDTH]; 3],
            children: [0; WIDTH],
            len: 0,
            is_bottom,
            seat: Seat::NONE,
        }
    }

    #[inline]
    pub fn extent(&self, lane: usize) -> Extent {
        let corner = |axes: &[[f32; WIDTH]; 3]| Vec3A::new(axes[0][lane], axes[1][lane], axes[2][lane]);
        Extent { min: corner(&self.min), max: corner(&self.max) }
    }

    pub fn set_extent(&mut self, lane: usize, extent: Extent) {
        for axis in 0..3 {
            (self.min[axis][lane], self.max[axis][lane]) = (extent.min[axis], extent.max[axis]);
        }
    }

    #[inline]
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        (0..self.len).map(|lane| (self.extent(lane), self.children[lane]))
    }

    pub fn enclosure(&self) -> Extent {
        Extent::enclosing(self.entries().map(|(extent, _)| extent))
    }

    /// The least and greatest coordinates of all lanes on one axis. Lanes past `len` hold anything.
    #[inline(always)]
    pub fn axis(&self, axis: usize) -> (f32x8, f32x8) {
        (f32x8::from_array(self.min[axis]), f32x8::from_array(self.max[axis]))
    }
}
