//! What one would write with rstar and geo: an R-tree of the rivers' pieces, asked about each body at each step.
//!
//! It works in two dimensions, which is exact for still rivers and spheres that stay between bed and surface.

use std::ops::ControlFlow;

use anyhow::Result;
use bench_scenes::rivers::{BODY_RADIUS, Rivers};
use geo::{Distance, Euclidean, Point, Polygon};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use crate::counts::{Counts, Crossings};
use crate::entry::Run;
use crate::timing::{self, Measurement, System};

pub fn measure(scene: Rivers, run: &Run) -> Result<Measurement> {
    timing::measure(scene, run.peer_length, |scene| RstarGeo::new(scene, run.threads))
}

/// A piece's bounds, with its river's index and its outline.
type Piece = GeomWithData<Rectangle<[f32; 2]>, (usize, Polygon<f32>)>;

struct RstarGeo {
    pool: ThreadPool,
    pieces: RTree<Piece>,
    bodies: Vec<Body>,
    crossings: Crossings,
}

#[derive(Clone, Default)]
struct Body {
    position: [f32; 2],
    rivers: Vec<usize>,
    previous_rivers: Vec<usize>,
}

impl RstarGeo {
    fn new(scene: &Rivers, threads: u32) -> Result<Self> {
        let mut pieces = Vec::new();
        for (index, river) in scene.rivers.iter().enumerate() {
            for corners in river.pieces() {
                let corners = corners.map(|[x, z]| [x + river.position[0], z + river.position[2]]);
                let outline = Polygon::new(corners.to_vec().into(), Vec::new());
                pieces.push(Piece::new(AABB::from_points(&corners).into(), (index, outline)));
            }
        }
        Ok(Self {
            pool: ThreadPoolBuilder::new().num_threads(threads as usize).build()?,
            pieces: RTree::bulk_load(pieces),
            bodies: vec![Body::default(); scene.moving_bodies.indices.len()],
            crossings: Crossings::default(),
        })
    }
}

impl Body {
    fn find_rivers(&mut self, pieces: &RTree<Piece>) {
        std::mem::swap(&mut self.rivers, &mut self.previous_rivers);
        self.rivers.clear();
        let bounds = AABB::from_corners(self.position.map(|c| c - BODY_RADIUS), self.position.map(|c| c + BODY_RADIUS));
        let centre = Point::from(self.position);
        let _ = pieces.locate_in_envelope_intersecting_int(bounds, |piece| {
            let (river, outline) = &piece.data;
            if !self.rivers.contains(river) && Euclidean.distance(&centre, outline) <= BODY_RADIUS {
                self.rivers.push(*river);
            }
            ControlFlow::<()>::Continue(())
        });
    }
}

impl System<Rivers> for RstarGeo {
    fn push(&mut self, scene: &Rivers) -> Result<()> {
        for (body, &[x, _, z]) in self.bodies.iter_mut().zip(&scene.moving_bodies.positions) {
            body.position = [x, z];
        }
        Ok(())
    }

    fn step(&mut self) -> Result<()> {
        self.pool.install(|| self.bodies.par_iter_mut().for_each(|body| body.find_rivers(&self.pieces)));
        Ok(())
    }

    fn poll(&mut self) -> Result<()> {
        for Body { rivers, previous_rivers, .. } in &self.bodies {
            let stayed = rivers.iter().filter(|river| previous_rivers.contains(river)).count();
            self.crossings.enters += (rivers.len() - stayed) as u64;
            self.crossings.exits += (previous_rivers.len() - stayed) as u64;
        }
        Ok(())
    }

    fn counts(&self) -> Counts {
        self.crossings.into()
    }
}
