// A swimmer crosses both arms of a U-shaped river. It is valid as C99 and as C++.
//
//   cargo build --release
//   cc examples/river.c -Iinclude -Ltarget/release -larea_triggers -Wl,-rpath,"$PWD/target/release" -o target/river
//   target/river

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "area_triggers.h"

#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

// User data comes back in events. Here it is an index into NAMES.
enum { RIVER, SWIMMER };
static const char *const NAMES[] = {"river", "swimmer"};

static void check(at_status status) {
    if (status != AT_OK) {
        fprintf(stderr, "river: %s\n", at_last_error());
        exit(EXIT_FAILURE);
    }
}

static at_part part_of(at_handle shape) {
    at_part part = {shape, {0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    return part;
}

static at_handle create_river(at_world world) {
    const at_vec2 outline[] = {{0, 0}, {12, 0}, {12, 10}, {9, 10}, {9, 3}, {3, 3}, {3, 10}, {0, 10}};
    at_handle prism, river;
    check(at_shape_create_prism(world, outline, COUNT(outline), NULL, 0, -2.0f, 0.0f, &prism));

    at_area_def def;
    check(at_area_def_init(&def, sizeof def));
    def.user_data = RIVER;
    const at_part part = part_of(prism);
    check(at_area_create(world, &def, &part, 1, NULL, 0, &river));
    check(at_shape_release(world, prism)); // The river keeps its shape.
    return river;
}

static at_handle create_swimmer(at_world world) {
    at_handle sphere, swimmer;
    check(at_shape_create_sphere(world, 0.5f, &sphere));

    at_body_def def;
    check(at_body_def_init(&def, sizeof def));
    def.user_data = SWIMMER;
    const at_part part = part_of(sphere);
    check(at_body_create(world, &def, &part, 1, &swimmer));
    check(at_shape_release(world, sphere));
    return swimmer;
}

static void print_events(at_world world) {
    at_event events[64];
    uint32_t count, remaining;
    do {
        check(at_world_poll_events(world, events, COUNT(events), &count, &remaining));
        for (const at_event *event = events; event < events + count; event++) {
            if (event->kind == AT_EVENT_ENTER || event->kind == AT_EVENT_EXIT) {
                printf("step %" PRIu64 ": the %s %s the %s\n", event->step, NAMES[event->object_user_data],
                       event->kind == AT_EVENT_ENTER ? "enters" : "leaves", NAMES[event->subject_user_data]);
            }
        }
    } while (remaining > 0);
}

int main(void) {
    if (at_abi_version() < AT_ABI_VERSION) {
        fprintf(stderr, "river: the library is older than its header\n");
        return EXIT_FAILURE;
    }

    at_world_def def;
    at_world world;
    check(at_world_def_init(&def, sizeof def));
    check(at_world_create(&def, &world));
    const at_handle river = create_river(world);
    const at_handle swimmer = create_swimmer(world);

    for (int x = -2; x <= 14; x++) {
        // A game pushes all that moved in one call. NULL leaves the rotations as they are.
        const at_vec3 position = {(float)x, -1, 6};
        check(at_thing_set_poses(world, &swimmer, &position, NULL, 1));
        check(at_world_step(world));
        print_events(world);
    }

    uint64_t visits;
    check(at_area_get_visits(world, river, &visits));
    printf("the river had %" PRIu64 " visits\n", visits);

    check(at_world_destroy(world));
    return EXIT_SUCCESS;
}
