//! The union of pieces.

use glam::DVec3;
use once_cell::race::OnceBox;

use super::sample::Sampler;
use super::{F32_STEP, Piece, Precision, Probe, Segment};
use crate::index::{Bounds, BoxTree};

/// Touching counts as inside, and rounding must not undo that. This is half of the tolerance.
pub const SKIN: f64 = 5e-5;

/// A single piece is kept inline, which saves a cache miss on the hot path.
#[allow(clippy::large_enum_variant)]
enum Pieces {
    One(Piece),
    Many(Box<[Piece]>, BoxTree),
}

#[repr(C)]
pub struct Solid {
    /// First, because every test reads it.
    magnitude: f64,
    pieces: Pieces,
    sampler: OnceBox<Sampler>,
    /// With the skin.
    pub bounds: Bounds,
}

impl Solid {
    /// There must be at least one piece.
    pub fn new(pieces: Vec<Piece>) -> Self {
        let magnitude = pieces.iter().map(|piece| piece.magnitude).fold(0.0, f64::max);
        let bounds = pieces.iter().map(|piece| piece.bounds).fold(Bounds::EMPTY, Bounds::union).grown(skin(magnitude));
        let pieces = match <[Piece; 1]>::try_from(pieces) {
            Ok([piece]) => Pieces::One(piece),
            Err(pieces) => {
                let tree = BoxTree::new((0..).zip(pieces.iter().map(|piece| piece.bounds)));
                Pieces::Many(pieces.into(), tree)
            }
        };
        Self { pieces, magnitude, sampler: OnceBox::new(), bounds }
    }

    fn tree(&self) -> Option<&BoxTree> {
        let Pieces::Many(_, tree) = &self.pieces else { return None };
        Some(tree)
    }

    pub fn pieces(&self) -> &[Piece] {
        match &self.pieces {
            Pieces::One(piece) => std::slice::from_ref(piece),
            Pieces::Many(pieces, _) => pieces,
        }
    }

    /// Visits the pieces that may be within `radius` of the line until one is `found`.
    pub fn any_along(&self, line: Segment, radius: f64, mut found: impl FnMut(u32, &Piece) -> bool) -> bool {
        let mut found = |piece: u32| found(piece, &self.pieces()[piece as usize]);
        match self.tree() {
            Some(tree) => tree.any_along(line.start, line.end, DVec3::splat(radius), found),
            None => found(0),
        }
    }

    /// As `Piece::signed_distance`. `touches` agrees with it to within `uncertainty`.
    pub fn signed_distance(&self, point: DVec3, limit: f64) -> f64 {
        self.signed_distance_to(point, Precision::exact_within(limit))
    }

    pub fn signed_distance_to(&self, point: DVec3, precision: Precision) -> f64 {
        match &self.pieces {
            Pieces::One(piece) => piece.signed_distance_to(point, precision),
            Pieces::Many(pieces, tree) => Self::least_signed_distance(pieces, tree, point, precision),
        }
    }

    fn least_signed_distance(pieces: &[Piece], tree: &BoxTree, point: DVec3, precision: Precision) -> f64 {
        let limit = precision.limit.into();
        // A piece whose box holds the point may hold it deeper than any other.
        let bound = |bounds: Bounds| match bounds.distance_squared(point) {
            0.0 => f64::NEG_INFINITY,
            squared => squared.sqrt(),
        };
        let nearest =
            tree.cheapest(limit, bound, |piece| (pieces[piece as usize].signed_distance_to(point, precision), ()));
        nearest.map_or(limit, |(distance, ())| distance)
    }

    /// For points within `distance` of the solid.
    #[inline]
    pub fn uncertainty(&self, distance: f64) -> f64 {
        2.0 * SKIN + 24.0 * F32_STEP * (self.magnitude + distance)
    }

    pub fn touches(&self, probe: Probe) -> bool {
        let probe = Probe { margin: probe.margin + skin(self.magnitude), ..probe };
        self.any_near(probe.bounds(), |piece| self.pieces()[piece].touches(&probe))
    }

    pub fn closest_point(&self, point: DVec3) -> DVec3 {
        let Some(tree) = self.tree() else {
            return self.pieces()[0].closest_point(point);
        };
        let closest = tree.cheapest(
            f64::INFINITY,
            |bounds| bounds.distance_squared(point),
            |piece| {
                let closest = self.pieces()[piece as usize].closest_point(point);
                (closest.distance_squared(point), closest)
            },
        );
        closest.expect("a solid has pieces").1
    }

    /// Uniform points, without end unless the solid is too thin to find one in.
    pub fn random_points(&self, seed: u64) -> impl Iterator<Item = DVec3> {
        let sampler = self.sampler.get_or_init(|| Box::new(Sampler::new(self.pieces())));
        // Where pieces overlap, only the first may give a point, or the overlap would get more than its share.
        sampler.points(self.pieces(), seed, |piece, point| {
            let probe = Probe { margin: 1e-9 * self.magnitude.max(1e-9), ..Probe::point(point) };
            self.pieces()[piece].touches(&probe)
                && !self.any_near(probe.bounds(), |other| other < piece && self.pieces()[other].touches(&probe))
        })
    }

    fn any_near(&self, bounds: Bounds, mut found: impl FnMut(usize) -> bool) -> bool {
        match self.tree() {
            Some(tree) => tree.any(bounds, |piece| found(piece as usize)),
            None => self.bounds.overlaps(bounds) && found(0),
        }
    }
}

fn skin(magnitude: f64) -> f64 {
    SKIN + F32_STEP * magnitude
}
