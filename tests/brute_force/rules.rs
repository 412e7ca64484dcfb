//! The contract for one area and one body in one step.

use std::cell::OnceCell;
use std::rc::Rc;

use area_triggers::{ExitReason, Filter, Mode};
use glam::DVec3;

use crate::common::region::{ModelPart, Placement, Region};

/// An area or a body. Each ignores the other's settings.
#[derive(Clone, Debug)]
pub struct Thing {
    pub placement: Placement,
    pub parts: Vec<ModelPart>,
    pub enabled: bool,
    pub user_data: u64,
    pub layer: u32,
    pub tag: u32,
    pub mode: Mode,
    pub filter: Filter,
    pub exit_margin: f32,
    pub swept: bool,
}

impl Thing {
    pub fn new(placement: Placement, parts: Vec<ModelPart>) -> Self {
        let (mode, filter) = (Mode::Overlap, Filter::new(u32::MAX, &[]));
        Self {
            placement,
            parts,
            enabled: true,
            user_data: 0,
            layer: 0,
            tag: 0,
            mode,
            filter,
            exit_margin: 0.0,
            swept: false,
        }
    }

    pub fn region(&self) -> Region {
        Region::new(self.placement, &self.parts)
    }
}

/// A thing as it is now and as it was at the last step.
pub struct Life {
    now: Thing,
    pub before: Option<Thing>,
    pub removed: bool,
    pub teleported: bool,
    region: OnceCell<Rc<Region>>,
}

impl Life {
    pub fn new(now: Thing) -> Self {
        Self { now, before: None, removed: false, teleported: false, region: OnceCell::new() }
    }

    pub fn now(&self) -> &Thing {
        &self.now
    }

    pub fn change(&mut self) -> &mut Thing {
        self.region.take();
        &mut self.now
    }

    pub fn region(&self) -> Rc<Region> {
        self.region.get_or_init(|| self.now.region().into()).clone()
    }

    pub fn finish_step(&mut self) {
        self.before = Some(self.now.clone());
        self.teleported = false;
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Nothing,
    Enter,
    Exit(ExitReason),
    Pass,
}

/// One outcome, or several where the tolerance leaves a choice.
pub fn allowed_outcomes(area: &Life, body: &Life, was_inside: bool) -> Vec<Outcome> {
    let barrier = if area.removed || body.removed { Some(ExitReason::Removed) } else { barrier(&area.now, &body.now) };
    if let Some(reason) = barrier {
        return vec![if was_inside { Outcome::Exit(reason) } else { Outcome::Nothing }];
    }
    let probe =
        if area.now.mode == Mode::Pivot { Region::point(body.now.placement.position).into() } else { body.region() };
    let touches = |distance: f32, way: DVec3| area.region().judge(distance.into(), &probe, way);
    if was_inside {
        let stays = touches(area.now.exit_margin, DVec3::ZERO);
        return either(stays, Outcome::Nothing, || vec![Outcome::Exit(ExitReason::Left)]);
    }
    either(touches(0.0, DVec3::ZERO), Outcome::Enter, || {
        let passes = way_back(area, body).map_or(Some(false), |way| touches(0.0, way));
        either(passes, Outcome::Pass, || vec![Outcome::Nothing])
    })
}

fn either(verdict: Option<bool>, yes: Outcome, no: impl FnOnce() -> Vec<Outcome>) -> Vec<Outcome> {
    match verdict {
        Some(true) => vec![yes],
        Some(false) => no(),
        None => [vec![yes], no()].concat(),
    }
}

/// What keeps the two apart wherever they are.
fn barrier(area: &Thing, body: &Thing) -> Option<ExitReason> {
    let Filter { layers, tags, .. } = &area.filter;
    if !area.enabled || !body.enabled {
        Some(ExitReason::Disabled)
    } else if layers >> body.layer & 1 == 0 || !(tags.is_empty() || tags.contains(&body.tag)) {
        Some(ExitReason::Filtered)
    } else {
        None
    }
}

/// From the body to where it was in the area's frame, if this step sweeps the pair.
fn way_back(area: &Life, body: &Life) -> Option<DVec3> {
    let (old_area, old_body) = (area.before.as_ref()?, body.before.as_ref()?);
    if !area.now.swept || area.teleported || body.teleported || barrier(old_area, old_body).is_some() {
        return None;
    }
    let carried = area.now.placement.unscaled() * old_area.placement.unscaled().inverse();
    Some(carried.transform_point3(old_body.placement.position.as_dvec3()) - body.now.placement.position.as_dvec3())
}
