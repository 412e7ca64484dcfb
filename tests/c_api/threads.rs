//! The caller's threads, and the library's own.

use std::ptr::null_mut;
use std::sync::Barrier;
use std::thread;

use area_triggers::ffi::*;

use crate::host::{AWAY, Host, ORIGIN, kinds, message, ok, refused};

#[test]
fn each_thread_has_its_own_message_which_starts_empty() {
    refused(at_world_step(0), AT_INVALID_HANDLE, &["world: "]);
    let mine = message();
    let other = thread::spawn(|| {
        assert_eq!(message(), "");
        refused(unsafe { at_body_def_init(null_mut(), 4) }, AT_INVALID_ARGUMENT, &["def: "]);
    });
    other.join().unwrap();
    assert_eq!(message(), mine);
}

#[test]
fn worlds_share_no_things_events_or_step_numbers() {
    let (first, second) = (Host::new(), Host::new());
    first.area(ORIGIN);
    second.body(ORIGIN);
    assert_eq!((first.step(), first.step(), second.step()), (vec![], vec![], vec![]));

    first.body(ORIGIN);
    ok(at_world_step(first.world));
    assert_eq!(second.events(), []);
    drop(first);
    second.area(ORIGIN);
    assert_eq!(second.step().iter().map(|event| (event.count, event.step)).collect::<Vec<_>>(), [(1, 2)]);
}

#[test]
fn any_thread_may_change_step_and_ask_one_world() {
    const LAPS: usize = 100;
    let host = Host::new();
    let area = host.area(ORIGIN);
    let bodies = [(); 4].map(|()| host.body(AWAY));
    let start = Barrier::new(bodies.len());
    thread::scope(|scope| {
        for body in bodies {
            let (host, start) = (&host, &start);
            scope.spawn(move || {
                start.wait();
                for position in [ORIGIN, AWAY].repeat(LAPS) {
                    host.place(body, position);
                    ok(at_world_step(host.world));
                    assert_eq!(host.occupants(area).contains(&body), position == ORIGIN);
                }
            });
        }
    });
    let events = host.events();
    for body in bodies {
        let own: Vec<_> = events.iter().copied().filter(|event| event.object == body).collect();
        assert_eq!(kinds(&own), [AT_EVENT_ENTER, AT_EVENT_EXIT].repeat(LAPS));
    }
}

#[test]
fn a_world_may_be_destroyed_while_other_threads_use_it() {
    for _ in 0..20 {
        let host = Host::new();
        let (world, area, start) = (host.world, host.area(ORIGIN), Barrier::new(3));
        let calls: [&(dyn Fn() -> at_status + Sync); 2] =
            [&|| at_world_step(world), &|| unsafe { at_area_get_visits(world, area, &mut 0) }];
        thread::scope(|scope| {
            for call in calls {
                scope.spawn(|| {
                    start.wait();
                    let failure = std::iter::repeat_with(&*call).find(|&status| status != AT_OK);
                    refused(failure.unwrap(), AT_INVALID_HANDLE, &["world: ", "destroyed"]);
                });
            }
            start.wait();
            ok(at_world_destroy(world));
        });
    }
}

/// One test, because it counts the threads of the whole process. No other test here may start a world's threads.
#[cfg(target_os = "linux")]
#[test]
fn only_a_large_step_starts_threads_and_they_are_joined() {
    const NAME: &str = "area-triggers";

    fn workers() -> usize {
        // The kernel may list a joined thread for a moment longer, with this flag.
        const PF_EXITING: u64 = 4;
        let tasks = std::fs::read_dir("/proc/self/task").unwrap();
        let stats = tasks.filter_map(|task| std::fs::read_to_string(task.ok()?.path().join("stat")).ok());
        let flags = stats.filter_map(|stat| stat.split_once(&format!("({NAME}) "))?.1.split(' ').nth(6)?.parse().ok());
        flags.filter(|flags: &u64| flags & PF_EXITING == 0).count() - 1
    }

    let test = || {
        let def = |threads| at_world_def { threads, ..Default::default() };
        let host = Host::with(def(1));
        host.area(ORIGIN);
        let workers_after_adding = |bodies| {
            (0..bodies).for_each(|_| _ = host.body(ORIGIN));
            assert_eq!(host.step().len(), bodies);
            workers()
        };
        assert_eq!(workers_after_adding(20_000), 0);
        host.configure(def(4));
        assert_eq!(workers_after_adding(100), 0);
        assert_eq!(workers_after_adding(20_000), 3);
        host.configure(def(2));
        assert_eq!(workers_after_adding(20_000), 1);
        ok(at_world_destroy(host.world));
        assert_eq!(workers(), 0);
    };
    // A new thread bears its parent's name until it takes its own. With the same name, none is missed meanwhile.
    thread::Builder::new().name(NAME.into()).spawn(test).unwrap().join().unwrap();
}
