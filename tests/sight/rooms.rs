//! Visits, looks, and when a room may change.

use area_triggers::EventKind::{self, Look, Observed, Unobserved, Visit};
use area_triggers::{Handle, Method, RoomState};

use crate::level::{Level, ORIGIN, Point, turn};

const IN_STUDY: Point = [0.0, 0.0, 15.0];
const IN_YARD: Point = [0.0, 0.0, -15.0];

/// A yard, a hall around the origin, and a study behind a door at 10 m. The eye starts in the hall, facing away.
struct House {
    level: Level,
    eye: Handle,
    door: Handle,
    player: Handle,
    floor: Handle,
    study: Handle,
    hall: Handle,
}

impl House {
    fn new() -> Self {
        let (mut level, eye, door) = Level::with_door(Method::Exact);
        let [hall, floor] = [-10.0, 10.0].map(|z| level.area([-5.0, -2.0, z], [5.0, 2.0, z + 20.0]));
        let (hall, study, player) = (level.room(hall, &[]), level.room(floor, &[door]), level.body(ORIGIN));
        let mut house = Self { level, eye, door, player, floor, study, hall };
        assert_eq!(house.look_away(), []);
        house
    }

    /// Both steps; the study's events, with their counts.
    fn step(&mut self) -> Vec<(EventKind, u64)> {
        self.level.world.step().unwrap();
        let events = self.level.events().into_iter().filter(|event| event.subject == self.study);
        events.map(|event| (event.kind, event.count)).collect()
    }

    fn look_in(&mut self) -> Vec<(EventKind, u64)> {
        self.level.put(self.eye, ORIGIN);
        self.step()
    }

    fn look_away(&mut self) -> Vec<(EventKind, u64)> {
        self.level.put_turned(self.eye, ORIGIN, turn(180.0));
        self.step()
    }

    fn walk(&mut self, to: Point) -> Vec<(EventKind, u64)> {
        self.level.put(self.player, to);
        self.step()
    }

    fn state(&self) -> RoomState {
        self.level.world.room_state(self.study).unwrap()
    }

    /// With the study visible only from the hall, and both the player and the eye in the yard, facing the door.
    fn from_the_yard() -> Self {
        let mut house = Self::new();
        house.level.world.set_visible_from(house.study, &[house.hall]).unwrap();
        house.level.put(house.eye, IN_YARD);
        assert_eq!(house.walk(IN_YARD), []);
        house
    }
}

#[test]
fn each_spell_of_seeing_an_entrance_is_one_look_and_ends_with_unobserved() {
    let mut house = House::new();
    for looks in 1..=3 {
        assert_eq!(house.look_in(), [(Observed, 0), (Look, looks)]);
        assert_eq!(house.look_in(), []);
        assert_eq!(house.look_away(), [(Unobserved, 0)]);
    }
    assert_eq!((house.state().visits, house.state().looks), (0, 3));
}

#[test]
fn an_occupied_room_is_observed_and_a_spell_that_begins_so_is_no_look() {
    let mut house = House::new();
    assert_eq!(house.walk(IN_STUDY), [(Visit, 1), (Observed, 0)]);
    assert!(house.state().occupied && house.state().observed);
    assert_eq!(house.look_in(), []);
    assert_eq!(house.walk(ORIGIN), []);
    assert!(!house.state().occupied && house.state().observed);
    assert_eq!(house.look_away(), [(Unobserved, 0)]);
}

#[test]
fn an_eye_in_the_area_observes_the_room() {
    let mut house = House::new();
    house.level.put(house.eye, IN_STUDY);
    assert_eq!(house.step(), [(Observed, 0), (Look, 1)]);
    house.level.world.set_enabled(house.eye, false).unwrap();
    assert_eq!(house.step(), [(Unobserved, 0)]);
}

#[test]
fn a_camera_that_walks_in_through_the_door_never_stops_observing() {
    let mut house = House::new();
    house.look_in();
    for offset in (-300..300).map(|step| (step as f32 / 300.0).powi(3) * 0.1) {
        house.level.put(house.eye, [0.3, 0.5, 10.0 + offset]);
        assert_eq!(house.step(), [], "{offset} m past the door");
    }
}

#[test]
fn handing_over_between_entrances_or_observers_is_still_one_spell() {
    let mut house = House::new();
    let window = house.level.door([0.0, 0.0, -8.0]);
    house.level.world.set_entrances(house.study, &[house.door, window]).unwrap();
    assert_eq!(house.look_in(), [(Observed, 0), (Look, 1)]);
    assert_eq!(house.look_away(), []);
    house.level.world.remove(house.eye).unwrap();
    house.level.eye(ORIGIN, Method::Sampled);
    assert_eq!(house.step(), []);
}

#[test]
fn only_the_listed_observers_count() {
    let mut house = House::new();
    house.level.world.set_observers(house.study, &[house.eye]).unwrap();
    house.level.eye(ORIGIN, Method::Exact);
    house.level.eye(IN_STUDY, Method::Exact);
    assert_eq!(house.step(), []);
    assert_eq!(house.look_in(), [(Observed, 0), (Look, 1)]);
    house.level.world.remove(house.eye).unwrap();
    assert_eq!(house.step(), [(Unobserved, 0)]);
    house.level.world.set_observers(house.study, &[]).unwrap();
    assert_eq!(house.step(), [(Observed, 0), (Look, 2)]);
}

#[test]
fn a_pass_through_is_a_visit_and_nothing_more() {
    let mut house = House::new();
    assert_eq!(house.walk([0.0, 0.0, 50.0]), [(Visit, 1)]);
    assert!(!house.state().observed);
}

#[test]
fn no_visit_is_lost_when_areas_step_more_often_than_sight() {
    let mut house = House::new();
    for place in [IN_STUDY, ORIGIN, IN_STUDY, ORIGIN] {
        house.level.put(house.player, place);
        house.level.world.step().unwrap();
    }
    assert_eq!(house.step(), [(Visit, 1), (Visit, 2)]);
}

#[test]
fn counts_can_be_set_apart_from_the_areas_and_survive_disabling() {
    let mut house = House::new();
    house.level.world.set_room_counts(house.study, 10, 20).unwrap();
    house.level.world.set_visits(house.floor, 500).unwrap();
    assert_eq!(house.look_in(), [(Observed, 0), (Look, 21)]);
    house.level.world.set_enabled(house.study, false).unwrap();
    assert_eq!([house.walk(IN_STUDY), house.walk(ORIGIN), house.look_away()].concat(), []);
    house.level.world.set_enabled(house.study, true).unwrap();
    assert_eq!(house.walk(IN_STUDY), [(Visit, 11), (Observed, 0)]);
    assert_eq!(house.state().looks, 21);
}

#[test]
fn removing_a_room_in_plain_view_does_not_say_that_it_is_unobserved() {
    let mut house = House::new();
    house.look_in();
    house.level.world.remove(house.study).unwrap();
    assert_eq!(house.step(), []);
}

#[test]
fn a_room_outlives_its_area_and_entrances_and_can_be_given_new_ones() {
    let mut house = House::new();
    house.look_in();
    house.level.world.remove(house.floor).unwrap();
    assert_eq!(house.step(), []);
    house.level.world.remove(house.door).unwrap();
    assert_eq!(house.step(), [(Unobserved, 0)]);
    let yard = house.level.area([-5.0, -2.0, -20.0], [5.0, 2.0, -10.0]);
    house.level.world.set_room_area(house.study, yard).unwrap();
    assert_eq!(house.walk(IN_YARD), [(Visit, 1), (Observed, 0)]);
}

#[test]
fn room_events_follow_sights_and_name_the_room_and_its_area() {
    let mut house = House::new();
    house.level.world.set_user_data(house.study, 3).unwrap();
    house.level.world.set_user_data(house.floor, 4).unwrap();
    house.level.put(house.eye, ORIGIN);
    let [seen, observed, look] = house.level.events()[..] else { panic!("expected three events") };
    assert_eq!([seen.kind, observed.kind, look.kind], [EventKind::Seen, Observed, Look]);
    assert_eq!((look.subject, look.object), (house.study, house.floor));
    assert_eq!((look.subject_user_data, look.object_user_data, look.step), (3, 4, seen.step));
}

#[test]
fn seconds_add_up_the_sight_steps_since_observed_changed() {
    let mut house = House::new();
    house.look_in();
    assert_eq!(house.state().seconds, 0.0);
    [0.25, 2.0].into_iter().for_each(|elapsed| house.level.world.step_sight(elapsed).unwrap());
    assert_eq!(house.state().seconds, 2.25);
    house.look_away();
    assert_eq!(house.state().seconds, 0.0);
}

#[test]
fn an_entrance_is_hidden_until_its_room_or_one_that_it_is_visible_from_holds_an_occupant_or_an_eye() {
    for (moves_eye, place) in [(false, ORIGIN), (true, ORIGIN), (false, IN_STUDY), (true, IN_STUDY)] {
        let mut house = House::from_the_yard();
        assert!(!house.level.sees(house.eye, house.door));
        let thing = if moves_eye { house.level.eye(place, Method::Exact) } else { house.player };
        house.level.put(thing, place);
        house.step();
        assert!(house.level.sees(house.eye, house.door), "{moves_eye}, {place:?}");
    }
}

#[test]
fn an_entrance_that_is_already_seen_stays_tested_until_it_is_hidden() {
    let mut house = House::from_the_yard();
    assert_eq!(house.walk(ORIGIN), [(Observed, 0), (Look, 1)]);
    assert_eq!(house.walk(IN_YARD), []);
    let wall = house.level.screen();
    assert_eq!(house.step(), [(Unobserved, 0)]);
    house.level.world.remove(wall).unwrap();
    assert_eq!(house.step(), []);
}

#[test]
fn an_entrance_that_is_not_tested_costs_the_host_no_line() {
    let mut house = House::from_the_yard();
    house.level.world.set_method(house.eye, Method::Hosted, 0.25).unwrap();
    house.level.world.begin_pass();
    assert!(house.level.world.take_lines(9).is_empty());
    assert!(!house.level.sees(house.eye, house.door));
}

#[test]
fn a_shared_entrance_is_skipped_only_if_all_of_its_rooms_allow_it() {
    let mut house = House::from_the_yard();
    house.level.world.set_entrances(house.hall, &[house.door]).unwrap();
    assert_eq!(house.step(), [(Observed, 0), (Look, 1)]);
}
