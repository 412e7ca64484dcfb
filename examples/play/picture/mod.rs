//! What `--svg` remembers of a run: where things went, and where each event fell.

mod footprint;
mod svg;

use std::collections::HashMap;

use area_triggers::{Event, EventKind, Handle};
use glam::{DVec2, Vec3, Vec3Swizzles};

use super::area::is_area;
use super::shape::{Form, PlacedShape};
use super::stage::{Figure, Thing};

#[derive(Default)]
pub struct Picture {
    title: String,
    tracks: HashMap<Handle, Track>,
    marks: Vec<Mark>,
}

struct Track {
    name: String,
    is_area: bool,
    first: Figure,
    last: Figure,
    /// The stretches between teleports.
    paths: Vec<Vec<DVec2>>,
}

struct Mark {
    kind: EventKind,
    caption: String,
    figure: Figure,
}

impl Picture {
    pub fn set_title(&mut self, title: &str) {
        title.clone_into(&mut self.title);
    }

    pub fn record_pose(&mut self, thing: &Thing) {
        let figure = &thing.state.figure;
        let track = self.tracks.entry(thing.handle).or_insert_with(|| Track {
            name: thing.name.clone(),
            is_area: is_area(thing.kind),
            first: figure.clone(),
            last: figure.clone(),
            paths: vec![Vec::new()],
        });
        track.last = figure.clone();
        let point = from_above(figure.position);
        if let Some(path) = track.paths.last_mut().filter(|path| path.last() != Some(&point)) {
            path.push(point);
        }
    }

    pub fn break_path(&mut self, thing: Handle) {
        if let Some(track) = self.tracks.get_mut(&thing) {
            track.paths.push(Vec::new());
        }
    }

    pub fn record_event(&mut self, event: &Event, object: &Thing, caption: String) {
        self.marks.push(Mark { kind: event.kind, caption, figure: object.state.figure.clone() });
    }

    pub fn to_svg(&self) -> String {
        let mut tracks: Vec<_> = self.tracks.iter().collect();
        tracks.sort_by_key(|&(&handle, track)| (&track.name, handle));
        let tracks: Vec<_> = tracks.into_iter().map(|(_, track)| track).collect();
        svg::draw(&self.title, &tracks, &self.marks)
    }
}

fn from_above(point: Vec3) -> DVec2 {
    point.xz().as_dvec2()
}
