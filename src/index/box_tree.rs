//! A tree of boxes, over parry's BVH.
//!
//! It stores single precision, always rounded outwards, so a query may report a little too much but never too little.

use std::cell::Cell;

use glam::{DVec3, Vec3, Vec3A};
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhNode, TraversalAction};

use super::Bounds;

#[derive(Default)]
pub struct BoxTree {
    bvh: Bvh,
    /// Keys added one by one since the last build. Many of them make a poor tree.
    added: u32,
}

impl BoxTree {
    pub fn new(boxes: impl IntoIterator<Item = (u32, Bounds)>) -> Self {
        Self::build(boxes.into_iter().map(|(key, bounds)| (key as usize, stored(bounds))))
    }

    fn build(leaves: impl Iterator<Item = (usize, Aabb)>) -> Self {
        let mut leaves = leaves.fuse();
        let first: Vec<_> = leaves.by_ref().take(3).collect();
        if first.len() == 3 {
            return Self { bvh: Bvh::from_iter(BvhBuildStrategy::Binned, first.into_iter().chain(leaves)), added: 0 };
        }
        // With fewer leaves, parry 0.31 builds as if their keys were 0 and 1.
        let mut tree = Self::default();
        first.into_iter().for_each(|(key, aabb)| tree.bvh.insert(aabb, key as u32));
        tree
    }

    pub fn is_empty(&self) -> bool {
        self.bvh.is_empty()
    }

    /// A box that has to move is grown by `slack`, so that it need not move again soon.
    fn set(&mut self, key: u32, bounds: Bounds, slack: f64) {
        let (tight, loose) = (stored(bounds), stored(bounds.grown(slack)));
        match self.bvh.leaf_node(key) {
            Some(leaf) if leaf.contains_aabb(&tight) && leaf.volume() <= 2.0 * loose.volume() => return,
            Some(_) => self.bvh.remove(key),
            None => self.added += 1,
        }
        self.bvh.insert(loose, key);
    }

    /// Sets a key's box, or removes the key if there is none.
    pub fn update(&mut self, key: u32, bounds: Option<Bounds>, slack: f64) {
        match bounds {
            Some(bounds) => self.set(key, bounds, slack),
            None => self.remove(key),
        }
    }

    pub fn remove(&mut self, key: u32) {
        if self.bvh.leaf_node(key).is_some() {
            self.bvh.remove(key);
        }
    }

    /// Builds the tree anew if most of it was added piecemeal, as when a level is loaded.
    pub fn tidy(&mut self) {
        if self.added > 32 && self.added > self.bvh.leaf_count() / 2 {
            let bvh = &self.bvh;
            *self =
                Self::build(bvh.leaves(|_| true).filter_map(|key| Some((key as usize, bvh.leaf_node(key)?.aabb()))));
        }
    }

    /// Visits keys whose boxes overlap `bounds` until `found` returns true, and tells whether it did.
    #[inline]
    pub fn any(&self, bounds: Bounds, found: impl FnMut(u32) -> bool) -> bool {
        let query = BvhNode::leaf(rounded(bounds), 0);
        self.any_where(|node| node.intersects(&query), found)
    }

    /// As `any`, for the boxes that meet a segment once they are grown by `margin`.
    #[inline]
    pub fn any_along(&self, start: DVec3, end: DVec3, margin: DVec3, found: impl FnMut(u32) -> bool) -> bool {
        let margin = margin + start.abs().max(end.abs()) * f64::from(4.0 * f32::EPSILON) + 1e-20;
        let (high, low) = ((start + margin).as_vec3a(), (start - margin).as_vec3a());
        let way = (end - start).as_vec3a();
        let per_way = way.abs().max(Vec3A::splat(1e-30)).copysign(way).recip();
        let meets = |node: &BvhNode| {
            let (a, b) = ((Vec3A::from(node.mins()) - high) * per_way, (Vec3A::from(node.maxs()) - low) * per_way);
            a.min(b).max(Vec3A::ZERO).max_element() <= a.max(b).min(Vec3A::ONE).min_element()
        };
        self.any_where(meets, found)
    }

    /// Visits keys whose boxes pass `wanted`, which must also pass any box around one that it passes.
    #[inline]
    pub fn for_each_where(&self, wanted: impl Fn(Bounds) -> bool, mut visit: impl FnMut(u32)) {
        self.any_where(
            |node| wanted(widened(node)),
            |key| {
                visit(key);
                false
            },
        );
    }

    #[inline]
    fn any_where(&self, enter: impl Fn(&BvhNode) -> bool, mut found: impl FnMut(u32) -> bool) -> bool {
        let mut stopped = false;
        self.bvh.traverse(|node| {
            if !enter(node) {
                return TraversalAction::Prune;
            }
            stopped = node.leaf_data().is_some_and(&mut found);
            if stopped { TraversalAction::EarlyExit } else { TraversalAction::Continue }
        });
        stopped
    }

    #[inline]
    pub fn for_each(&self, bounds: Bounds, mut visit: impl FnMut(u32)) {
        self.any(bounds, |key| {
            visit(key);
            false
        });
    }

    /// Visits keys whose boxes are within `radius` of `center`. Each visit returns the radius to go on with.
    #[inline]
    pub fn for_each_near(&self, center: Vec3, radius: f32, mut visit: impl FnMut(u32) -> f32) {
        let center = Vec3A::from(center);
        let squared = |radius: f32| radius * radius * (1.0 + 8.0 * f32::EPSILON);
        let mut limit = squared(radius);
        self.bvh.traverse(|node| {
            let gap = (Vec3A::from(node.mins()) - center).max(center - Vec3A::from(node.maxs())).max(Vec3A::ZERO);
            if gap.length_squared() > limit {
                return TraversalAction::Prune;
            }
            if let Some(key) = node.leaf_data() {
                limit = squared(visit(key));
            }
            TraversalAction::Continue
        });
    }

    /// The least `cost` of any key, if that is below `limit`. `bound` is at most the cost of any key in a box.
    pub fn cheapest<T: Copy>(
        &self,
        limit: f64,
        bound: impl Fn(Bounds) -> f64,
        cost: impl Fn(u32, f64) -> (f64, T),
    ) -> Option<(f64, T)> {
        // parry orders the search in single precision. The best so far is kept here, in double.
        let best = Cell::new(None);
        let least = Cell::new(limit);
        let order = |node: &BvhNode, _| {
            let bound = bound(widened(node));
            if bound < least.get() { (bound as f32).min(f32::MAX / 2.0) } else { f32::MAX }
        };
        self.bvh.find_best(f32::MAX, order, |key, _| {
            let found = cost(key, least.get());
            if found.0 < least.get() {
                least.set(found.0);
                best.set(Some(found));
            }
            None::<f32>
        });
        best.get()
    }
}

#[inline]
fn widened(node: &BvhNode) -> Bounds {
    Bounds { min: node.mins().as_dvec3(), max: node.maxs().as_dvec3() }
}

/// parry balances its tree by volume, so flat boxes get some thickness.
fn stored(bounds: Bounds) -> Aabb {
    rounded(bounds.grown(bounds.size().max_element() * 1e-4))
}

#[inline]
fn rounded(bounds: Bounds) -> Aabb {
    let outwards = |corner: DVec3| corner.abs() * f64::from(f32::EPSILON) + f64::from(f32::MIN_POSITIVE);
    Aabb::new((bounds.min - outwards(bounds.min)).as_vec3(), (bounds.max + outwards(bounds.max)).as_vec3())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn finds_every_overlapping_box_while_keys_come_move_and_go() {
        let mut rng = fastrand::Rng::with_seed(1);
        let random_box = |rng: &mut fastrand::Rng| {
            let mut vector = |scale| DVec3::new(rng.f64(), rng.f64(), rng.f64()) * scale;
            Bounds::around(vector(50.0), vector(10.0))
        };
        for keys in [1, 2, 3, 5, 200] {
            let (mut tree, mut boxes) = (BoxTree::default(), BTreeMap::new());
            for _ in 0..3000 {
                let key = rng.u32(..keys);
                if rng.bool() {
                    boxes.insert(key, random_box(&mut rng));
                    tree.set(key, boxes[&key], rng.f64());
                } else {
                    boxes.remove(&key);
                    tree.remove(key);
                }
                match rng.u8(..20) {
                    0 => tree = BoxTree::new(boxes.clone()),
                    _ => tree.tidy(),
                }
                let (query, mut found) = (random_box(&mut rng), Vec::new());
                tree.for_each(query, |key| found.push(key));
                found.retain(|key| boxes[key].overlaps(query));
                found.sort();
                let expected: Vec<_> = boxes.keys().copied().filter(|key| boxes[key].overlaps(query)).collect();
                assert_eq!(found, expected);
                assert_eq!(tree.is_empty(), boxes.is_empty());
            }
        }
    }
}
