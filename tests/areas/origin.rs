//! Shifting the world's origin.

use area_triggers::{ErrorKind, Filter, Mode};

use crate::stage::*;

const SHIFTS: [Point; 4] =
    [[1000.1, 0.3, -77.7], [-0.013, 5000.7, 0.1], [123_456.7; 3], [-124_000.3, -128_000.9, -0.1]];

#[test]
fn bodies_that_rest_on_a_boundary_get_no_event_from_any_number_of_shifts() {
    for part in cubes().into_iter().chain([sphere(1.0)]) {
        let mut stage = Stage::with(part, |def| (def.position, def.swept) = ([0.1, 0.2, 0.3], true));
        let bodies = 41;
        for index in 0..bodies {
            let gap = (index - 20) as f32 * 5e-5;
            stage.add([1.1 + gap, 0.2, 0.3], &[]);
            stage.add([0.1, 1.7 + gap, 0.3], &[sphere(0.5)]);
        }
        assert!((10..2 * bodies - 10).contains(&(stage.changes().len() as i32)));
        for shift in SHIFTS {
            stage.shift_origin(shift).unwrap();
            assert_eq!([stage.changes(), stage.changes()], [[], []], "after a shift by {shift:?}");
        }
    }
}

#[test]
fn later_poses_and_questions_are_in_the_shifted_frame() {
    let mut stage = Stage::new();
    let body = stage.add(ORIGIN, &[]);
    stage.changes();
    stage.shift_origin(EAST).unwrap();
    assert_eq!(stage.changes_at(body, WEST), []);
    assert_eq!(stage.changes_at(body, ORIGIN), [LEFT]);
    stage.assert_holds(&[WEST], &[ORIGIN, EAST]);
}

#[test]
fn a_shift_is_not_swept_even_when_only_some_areas_are() {
    let mut stage = Stage::new();
    let mut def = area_def(cube(2.0));
    def.swept = true;
    stage.create_area(&def).unwrap();
    let body = stage.add([50.0, 0.0, 0.0], &[]);
    stage.changes();
    stage.shift_origin(EAST).unwrap();
    assert_eq!(stage.changes_at(body, [-51.0, 0.0, 0.0]), []);
}

#[test]
fn a_move_in_the_same_step_as_a_shift_is_still_swept() {
    for shift_first in [true, false] {
        let mut stage = Stage::with(cube(2.0), |def| def.swept = true);
        let body = stage.add(EAST, &[]);
        stage.changes();
        if shift_first {
            stage.shift_origin([0.0, 500.0, 0.0]).unwrap();
            stage.place(body, [-100.0, -500.0, 0.0]);
        } else {
            stage.place(body, WEST);
            stage.shift_origin([0.0, 500.0, 0.0]).unwrap();
        }
        assert_eq!(stage.changes(), [ENTER, PASSED]);
    }
}

#[test]
fn disabled_and_new_things_shift_too_and_edits_before_a_shift_still_count() {
    let mut stage = Stage::with(cube(2.0), |def| (def.enabled, def.mode) = (false, Mode::Pivot));
    let (area, sleeper) = (stage.area, stage.add(ORIGIN, &[]));
    stage.set_enabled(sleeper, false).unwrap();
    stage.changes();
    stage.add(ORIGIN, &[]);
    stage.shift_origin(EAST).unwrap();
    stage.set_enabled(area, true).unwrap();
    stage.set_enabled(sleeper, true).unwrap();
    assert_eq!(stage.changes(), [ENTER, ENTER]);

    stage.remove(sleeper).unwrap();
    stage.shift_origin(EAST).unwrap();
    assert_eq!(stage.changes(), [REMOVED]);
    stage.set_filter(area, &Filter::new(0, &[])).unwrap();
    stage.shift_origin(EAST).unwrap();
    assert_eq!(stage.changes(), [FILTERED]);
}

#[test]
fn a_shift_that_would_take_anything_past_the_limit_moves_nothing() {
    let mut stage = Stage::new();
    stage.add([9e6, 0.0, 0.0], &[]);
    assert_refused(stage.shift_origin([-2e6, 0.0, 0.0]), ErrorKind::Limit, "new_origin");
    stage.assert_holds(&[ORIGIN], &[[2e6, 0.0, 0.0]]);
}
