//! Enter, Stay and Exit, and visits.

use area_triggers::{Filter, Handle, Mode};

use crate::stage::*;

/// A stage whose body has already entered.
fn occupied() -> (Stage, Handle, Handle) {
    let mut stage = Stage::new();
    let (area, body) = (stage.area, stage.add(ORIGIN, &[]));
    assert_eq!(stage.changes(), [ENTER]);
    (stage, area, body)
}

fn occupants(stage: &Stage) -> Vec<Handle> {
    stage.occupants(stage.area).unwrap().collect()
}

#[test]
fn what_is_undone_between_two_steps_makes_no_event() {
    let (mut stage, area, body) = occupied();
    for back in [false, true] {
        stage.set_enabled(area, back).unwrap();
        stage.set_enabled(body, back).unwrap();
        stage.place(body, if back { ORIGIN } else { EAST });
        stage.set_filter(area, &Filter::new(back.into(), &[])).unwrap();
    }
    let brief_body = stage.add(ORIGIN, &[]);
    let brief_area = stage.create_area(&area_def(cube(2.0))).unwrap();
    stage.remove(brief_body).unwrap();
    stage.remove(brief_area).unwrap();
    assert_eq!((stage.changes(), stage.visits(area).unwrap()), (vec![], 1));
}

#[test]
fn editing_a_shape_makes_events_only_for_those_whose_answer_changed() {
    let (mut stage, area, _) = occupied();
    let [loser, winner, _] = [[-0.9, 0.0, 0.0], [3.0, 0.0, 0.0], EAST].map(|position| stage.add(position, &[]));
    stage.changes();
    stage.set_parts(area, &[sphere(2.0).at([1.5, 0.0, 0.0])]).unwrap();
    let events: Vec<_> = stage.events().iter().map(|event| (event.object, event.reason)).collect();
    assert_eq!(events, [(loser, LEFT), (winner, ENTER)]);
}

#[test]
fn an_exit_gives_the_first_reason_that_applies() {
    let reasons = [LEFT, FILTERED, DISABLED, REMOVED];
    for causes in 1..16_usize {
        for on_area in [false, true] {
            let (mut stage, area, body) = occupied();
            let thing = if on_area { area } else { body };
            for cause in (0..4).filter(|cause| causes >> cause & 1 == 1) {
                match reasons[cause] {
                    LEFT => stage.set_poses(&[thing], &[EAST], None),
                    FILTERED => stage.set_filter(area, &Filter::new(u32::MAX, &[9])),
                    DISABLED => stage.set_enabled(thing, false),
                    _ => stage.remove(thing),
                }
                .unwrap();
            }
            assert_eq!([stage.changes(), stage.changes()], [vec![reasons[causes.ilog2() as usize]], vec![]]);
        }
    }
}

#[test]
fn exits_come_first_then_pass_throughs_then_enters_and_each_has_the_count_after_it() {
    let mut stage = Stage::with(cube(2.0), |def| def.swept = true);
    let [comer, runner, leaver, _] = [EAST, EAST, ORIGIN, ORIGIN].map(|position| stage.add(position, &[]));
    stage.changes();
    stage.set_poses(&[comer, runner, leaver], &[ORIGIN, WEST, EAST], None).unwrap();
    let events: Vec<_> = stage.events().iter().map(|event| (event.object, event.reason, event.count)).collect();
    assert_eq!(events, [(leaver, LEFT, 1), (runner, ENTER, 2), (runner, PASSED, 1), (comer, ENTER, 2)]);
}

#[test]
fn stay_is_the_occupant_list_as_of_the_last_step_and_never_an_event() {
    let (mut stage, _, body) = occupied();
    assert_eq!((stage.changes(), occupants(&stage)), (vec![], vec![body]));
    stage.remove(body).unwrap();
    let newcomer = stage.add(ORIGIN, &[]);
    assert_eq!(occupants(&stage), [body]);
    assert_eq!((stage.changes(), occupants(&stage)), (vec![REMOVED, ENTER], vec![newcomer]));
}

#[test]
fn a_body_that_has_rested_for_an_hour_is_still_noticed_by_every_kind_of_change() {
    let changes: [fn(&mut Stage, Handle, Handle); 6] = [
        |stage, area, _| stage.place(area, EAST),
        |stage, area, _| stage.set_scale(area, [101.0; 3]).unwrap(),
        |stage, area, _| stage.set_parts(area, &[cube(2.0).at(EAST)]).unwrap(),
        |stage, _, body| stage.set_parts(body, &[sphere(100.0)]).unwrap(),
        |stage, _, body| stage.set_part_poses(&[body], &[0], &[WEST], None).unwrap(),
        |stage, _, _| _ = stage.create_area(&area_def(cube(2.0).at(EAST))).unwrap(),
    ];
    for change in changes {
        let mut stage = Stage::new();
        let (area, body) = (stage.area, stage.add(EAST, &[sphere(0.5)]));
        (0..3600 * 50).for_each(|_| stage.step().unwrap());
        change(&mut stage, area, body);
        assert_eq!(stage.changes(), [ENTER]);
    }
}

#[test]
fn a_ragdoll_enters_once_and_leaves_with_its_last_limb() {
    let mut stage = Stage::new();
    let body = stage.add(EAST, &[sphere(0.2), capsule(0.1, 1.0), cube(0.3)]);
    let changes = [(0, WEST), (2, WEST), (0, ORIGIN), (1, WEST), (2, ORIGIN), (1, ORIGIN)].map(|(limb, position)| {
        stage.set_part_poses(&[body], &[limb], &[position], None).unwrap();
        stage.changes()
    });
    assert_eq!(changes, [vec![ENTER], vec![], vec![], vec![], vec![], vec![LEFT]]);
}

#[test]
fn changing_the_mode_takes_effect_on_bodies_at_rest() {
    let mut stage = Stage::new();
    let (area, leaning, reaching) =
        (stage.area, stage.add([1.5, 0.0, 0.0], &[sphere(1.0)]), stage.add(ORIGIN, &[sphere(1.0).at(EAST)]));
    stage.changes();
    assert_eq!(occupants(&stage), [leaning]);
    stage.set_mode(area, Mode::Pivot).unwrap();
    assert_eq!((stage.changes(), occupants(&stage)), (vec![LEFT, ENTER], vec![reaching]));
}

#[test]
fn a_body_must_pass_both_the_layers_and_the_tags() {
    let (mut stage, area, body) = occupied();
    stage.set_filter(area, &Filter::new(1 | 1 << 31, &[u32::MAX, 0, 7, 7])).unwrap();
    let changes = [(31, u32::MAX), (30, 7), (0, 7), (0, 8), (31, 0)].map(|(layer, tag)| {
        stage.set_layer(body, layer).unwrap();
        stage.set_tag(body, tag).unwrap();
        stage.changes()
    });
    assert_eq!(changes, [vec![], vec![FILTERED], vec![ENTER], vec![FILTERED], vec![ENTER]]);
}

#[test]
fn the_exit_margin_keeps_only_those_who_were_inside_and_may_shrink_under_them() {
    let (mut stage, area, body) = occupied();
    let near = [2.0, 0.0, 0.0];
    stage.set_exit_margin(area, 3.0).unwrap();
    stage.add(near, &[]);
    assert_eq!(stage.changes_at(body, near), []);
    stage.set_exit_margin(area, 0.5).unwrap();
    assert_eq!(stage.changes(), [LEFT]);
    stage.set_exit_margin(area, 3.0).unwrap();
    assert_eq!(stage.changes(), []);
}

#[test]
fn a_visit_is_counted_when_anyone_enters_an_area_that_was_empty_at_the_previous_step() {
    let mut stage = Stage::with(cube(2.0), |def| def.swept = true);
    let bodies = [EAST, EAST].map(|position| stage.add(position, &[]));
    let steps = [
        ("nobody", [EAST, EAST], 0),
        ("two at once", [ORIGIN, ORIGIN], 1),
        ("one leaves", [EAST, ORIGIN], 1),
        ("one takes over from the other", [ORIGIN, EAST], 1),
        ("one passes as the other leaves", [EAST, WEST], 1),
        ("both pass", [WEST, EAST], 2),
        ("one passes as the other enters", [EAST, ORIGIN], 3),
    ];
    for (what, positions, visits) in steps {
        stage.set_poses(&bodies, &positions, None).unwrap();
        stage.changes();
        assert_eq!(stage.visits(stage.area).unwrap(), visits, "{what}");
    }
}

#[test]
fn visits_can_be_set_and_survive_disabling() {
    let (mut stage, area, _) = occupied();
    for (saved, next) in [(1 << 40, (1 << 40) + 1), (u64::MAX, u64::MAX)] {
        stage.set_visits(area, saved).unwrap();
        stage.set_enabled(area, false).unwrap();
        assert_eq!((stage.changes(), stage.visits(area).unwrap()), (vec![DISABLED], saved));
        stage.set_enabled(area, true).unwrap();
        assert_eq!((stage.changes(), stage.visits(area).unwrap()), (vec![ENTER], next));
    }
}
