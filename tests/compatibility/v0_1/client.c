// A program written for version 0.1. It calls every function, and checks the defaults and the answers.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "area_triggers.h"

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) EXPECT((call) == AT_OK)

static const at_vec3 ZERO = {0, 0, 0}, ONE = {1, 1, 1};
static const at_quat UNTURNED = {0, 0, 0, 1};
static at_world world;

static void expect(int holds, const char *condition, int line) {
    if (!holds) {
        fprintf(stderr, "client.c:%d: %s is false. Last error: %s\n", line, condition, at_last_error());
        exit(EXIT_FAILURE);
    }
}

static int near(float a, float b) {
    return fabsf(a - b) < 1e-3f;
}

static int same(at_vec3 a, at_vec3 b) {
    return near(a.x, b.x) && near(a.y, b.y) && near(a.z, b.z);
}

#define IS_AT_REST(def) \
    (def.enabled == 1 && def.user_data == 0 && same(def.position, ZERO) && !memcmp(&def.rotation, &UNTURNED, sizeof UNTURNED))

static at_event next(uint32_t kind, uint32_t reason, at_handle subject, at_handle object) {
    at_event event;
    uint32_t count;
    OK(at_world_poll_events(world, &event, 1, &count, NULL));
    EXPECT(count == 1);
    EXPECT(event.kind == kind && event.reason == reason && event.subject == subject && event.object == object);
    return event;
}

// The order of a room's events within a step is not promised.
static uint32_t kinds_polled(void) {
    at_event events[16];
    uint32_t count, remaining, kinds = 0;
    OK(at_world_poll_events(world, events, 16, &count, &remaining));
    EXPECT(remaining == 0);
    while (count > 0) {
        kinds |= 1u << events[--count].kind;
    }
    return kinds;
}

static void step_to(uint32_t kind, uint32_t reason, at_handle subject, at_handle object) {
    OK(at_world_step(world));
    next(kind, reason, subject, object);
}

static void step_quietly(void) {
    OK(at_world_step(world));
    EXPECT(kinds_polled() == 0);
}

static void move(at_handle thing, float x, float y, float z) {
    OK(at_thing_set_poses(world, &thing, &(at_vec3){x, y, z}, &UNTURNED, 1));
}

static at_part part_of(at_handle shape) {
    return (at_part){shape, ZERO, UNTURNED, ONE};
}

static at_part cube(float side) {
    at_handle shape;
    OK(at_shape_create_box(world, &(at_vec3){side, side, side}, &shape));
    return part_of(shape);
}

static at_handle create_body(at_vec3 position) {
    at_body_def def;
    at_handle body;
    OK(at_body_def_init(&def, sizeof def));
    EXPECT(IS_AT_REST(def) && def.layer == 0 && def.tag == 0);
    def.position = position;
    def.user_data = 7;
    OK(at_body_create(world, &def, NULL, 0, &body));
    return body;
}

static at_handle create_area(at_part part) {
    at_area_def def;
    at_handle area;
    OK(at_area_def_init(&def, sizeof def));
    EXPECT(IS_AT_REST(def) && same(def.scale, ONE) && def.mode == AT_MODE_OVERLAP && def.layers == UINT32_MAX);
    EXPECT(def.exit_margin == 0 && def.swept == 0);
    def.user_data = 8;
    OK(at_area_create(world, &def, &part, 1, NULL, 0, &area));
    return area;
}

static float distance(at_handle area, at_vec3 from) {
    float metres;
    OK(at_area_get_closest_points(world, &area, &from, 1, NULL, &metres));
    return metres;
}

static void shapes(void) {
    const at_vec3 corners[] = {{0, 0, 0}, {4, 0, 0}, {0, 4, 0}, {0, 0, 4}};
    const uint32_t triangles[] = {0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3}, ring_sizes[] = {4, 4};
    const at_vec2 rings[] = {{-4, -4}, {4, -4}, {4, 4}, {-4, 4}, {-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    const float distances[] = {9, 7, 6, 6, sqrtf(8 * 8 + 1)};
    at_handle shape[5];
    OK(at_shape_create_sphere(world, 1, &shape[0]));
    OK(at_shape_create_capsule(world, 1, 6, &shape[1]));
    OK(at_shape_create_hull(world, corners, 4, &shape[2]));
    OK(at_shape_create_mesh(world, corners, 4, triangles, 4, &shape[3]));
    OK(at_shape_create_prism(world, rings, 8, ring_sizes, 2, -1, 2, &shape[4]));
    for (int i = 0; i < 5; i++) {
        const at_handle area = create_area(part_of(shape[i]));
        OK(at_shape_release(world, shape[i]));
        EXPECT(near(distance(area, (at_vec3){0, 10, 0}), distances[i]));
    }
}

static void presence(void) {
    const at_handle area = create_area(cube(4)), body = create_body(ZERO);
    OK(at_world_step(world));
    const at_event event = next(AT_EVENT_ENTER, AT_REASON_NONE, area, body);
    EXPECT(event.subject_user_data == 8 && event.object_user_data == 7 && event.count == 1 && event.step == 1);

    uint32_t offsets[2], needed, tag = 5;
    uint64_t item;
    OK(at_thing_set_user_data(world, body, 9));
    EXPECT(at_watcher_get_occupants(world, &area, 1, offsets, NULL, 0, &needed) == AT_BUFFER_TOO_SMALL && needed == 1);
    OK(at_watcher_get_occupants(world, &area, 1, offsets, &item, 1, NULL));
    EXPECT(offsets[0] == 0 && offsets[1] == 1 && item == body);
    OK(at_watcher_get_occupant_user_data(world, &area, 1, offsets, &item, 1, NULL));
    EXPECT(item == 9);

    OK(at_watcher_set_filter(world, area, 1, &tag, 1));
    step_to(AT_EVENT_EXIT, AT_REASON_FILTERED, area, body);
    OK(at_body_set_tag(world, body, tag));
    step_to(AT_EVENT_ENTER, AT_REASON_NONE, area, body);
    OK(at_thing_set_layer(world, body, AT_NO_LAYER));
    step_to(AT_EVENT_EXIT, AT_REASON_FILTERED, area, body);
    OK(at_thing_set_layer(world, body, 0));
    step_to(AT_EVENT_ENTER, AT_REASON_NONE, area, body);

    OK(at_watcher_set_exit_margin(world, area, 1));
    move(body, 2.5f, 0, 0);
    step_quietly();
    move(body, 9, 0, 0);
    step_to(AT_EVENT_EXIT, AT_REASON_LEFT, area, body);
    OK(at_area_set_swept(world, area, 1));
    step_quietly();
    move(body, -9, 0, 0);
    step_to(AT_EVENT_ENTER, AT_REASON_NONE, area, body);
    next(AT_EVENT_EXIT, AT_REASON_PASSED, area, body);
    move(body, 9, 0, 0);
    OK(at_thing_mark_teleported(world, &body, 1));
    step_quietly();

    const at_part part = cube(1);
    OK(at_thing_set_parts(world, body, &part, 1));
    OK(at_body_set_part_poses(world, &body, &(uint32_t){0}, &(at_vec3){-9, 0, 0}, NULL, 1));
    step_to(AT_EVENT_ENTER, AT_REASON_NONE, area, body);
    OK(at_watcher_set_mode(world, area, AT_MODE_PIVOT));
    step_to(AT_EVENT_EXIT, AT_REASON_LEFT, area, body);
    OK(at_thing_set_scale(world, area, &(at_vec3){5, 1, 1}));
    step_to(AT_EVENT_ENTER, AT_REASON_NONE, area, body);
    OK(at_thing_set_enabled(world, area, 0));
    step_to(AT_EVENT_EXIT, AT_REASON_DISABLED, area, body);
    OK(at_thing_set_enabled(world, area, 1));
    OK(at_area_set_visits(world, area, 40));
    step_to(AT_EVENT_ENTER, AT_REASON_NONE, area, body);
    OK(at_area_get_visits(world, area, &item));
    EXPECT(item == 41);

    EXPECT(at_thing_set_poses(world, &body, &(at_vec3){NAN, 0, 0}, NULL, 1) == AT_SKIPPED);
    EXPECT(at_watcher_set_exit_margin(world, area, -1) == AT_INVALID_ARGUMENT);
    EXPECT(at_watcher_set_exit_margin(world, area, 1e30f) == AT_LIMIT);
    OK(at_thing_remove(world, body));
    step_to(AT_EVENT_EXIT, AT_REASON_REMOVED, area, body);
    EXPECT(at_thing_remove(world, body) == AT_INVALID_HANDLE && strlen(at_last_error()) > 0);
}

static void points(void) {
    const at_handle area = create_area(cube(4));
    at_vec3 point;
    at_handle found;
    uint32_t offsets[2];
    OK(at_world_shift_origin(world, &(at_vec3){-100, 0, 0}));
    OK(at_area_get_closest_points(world, &area, &ZERO, 1, &point, NULL));
    EXPECT(same(point, (at_vec3){98, 0, 0}));
    OK(at_area_get_random_points(world, area, 1, &point, 1));
    OK(at_world_get_areas_at(world, &point, 1, offsets, &found, 1, NULL));
    EXPECT(offsets[1] == 1 && found == area);
}

// A cube of 4 m, 5 m ahead of the origin, on layer 1.
static at_handle create_wall(void) {
    const at_part part = cube(4);
    at_occluder_def def;
    at_handle wall;
    OK(at_occluder_def_init(&def, sizeof def));
    EXPECT(IS_AT_REST(def) && same(def.scale, ONE) && def.layer == 0);
    def.position.z = 5;
    def.layer = 1;
    OK(at_occluder_create(world, &def, &part, 1, &wall));
    return wall;
}

static void sensors(void) {
    const at_handle guard = create_body(ZERO), thief = create_body((at_vec3){0, 0, 10});
    at_sensor_def def;
    at_handle sensor;
    OK(at_sensor_def_init(&def, sizeof def));
    EXPECT(IS_AT_REST(def) && def.radius == 1 && def.mode == AT_MODE_PIVOT && def.layers == UINT32_MAX);
    EXPECT(def.exit_margin == 0 && def.cone == 360 && def.blockers == 0 && def.events == 1 && def.nearest == 0);
    OK(at_sensor_create(world, &def, guard, NULL, 0, &sensor));
    create_wall();
    step_quietly();
    OK(at_sensor_set_radius(world, sensor, 11));
    step_to(AT_EVENT_ENTER, AT_REASON_NONE, sensor, thief);
    OK(at_thing_set_blockers(world, sensor, 2));
    step_to(AT_EVENT_EXIT, AT_REASON_LEFT, sensor, thief);
    move(thief, 0, 0, -10);
    step_to(AT_EVENT_ENTER, AT_REASON_NONE, sensor, thief);
    OK(at_sensor_set_cone(world, sensor, 90));
    step_to(AT_EVENT_EXIT, AT_REASON_LEFT, sensor, thief);
    OK(at_sensor_set_events(world, sensor, 0, 1));
    move(thief, 0, 0, 1);
    step_quietly();
}

static void flocks(void) {
    const at_vec3 positions[] = {{0, 0, 0}, {4, 0, 0}};
    at_vec3 velocities[] = {{0, 0, 2}, {0, 0, 2}};
    at_flock_def def;
    at_handle flock;
    OK(at_flock_def_init(&def, sizeof def));
    EXPECT(def.nearest == 16 && def.area == 0 && def.radius == 5 && def.separation_radius == 1 && def.flat == 0);
    EXPECT(def.cohesion == 0.01f && def.alignment == 0.125f && def.separation == 0.25f && def.min_speed == 1);
    EXPECT(def.max_speed == 5 && same(def.goal, ZERO) && def.goal_weight == 0);
    EXPECT(def.avoid_layers == 0 && def.avoid_distance == 2);
    OK(at_flock_create(world, &def, &flock));
    def.cohesion = 0.1f;
    OK(at_flock_configure(world, flock, &def));
    OK(at_flock_step(world, flock, 0.02f, positions, velocities, 2));
    EXPECT(same(velocities[0], (at_vec3){0.4f, 0, 2}));
}

// A square of 2 m, 10 m ahead of the origin.
static at_handle create_door(void) {
    at_target_def def;
    at_handle rect, door;
    OK(at_shape_create_rect(world, 2, 2, &rect));
    OK(at_target_def_init(&def, sizeof def));
    EXPECT(IS_AT_REST(def) && same(def.scale, ONE));
    def.position.z = 10;
    const at_part part = part_of(rect);
    OK(at_target_create(world, &def, &part, 1, &door));
    return door;
}

static at_handle create_eye(void) {
    at_observer_def def;
    at_handle eye;
    OK(at_observer_def_init(&def, sizeof def));
    EXPECT(IS_AT_REST(def) && def.method == AT_METHOD_EXACT && def.spacing == 0.25f && def.blockers == UINT32_MAX);
    EXPECT(def.frustum.projection == AT_PROJECTION_PERSPECTIVE && def.frustum.far_distance == 1000);
    EXPECT(near(def.frustum.right, 0.5774f) && near(def.frustum.top, 0.5774f));
    OK(at_observer_create(world, &def, &eye));
    return eye;
}

static void sight(void) {
    const at_handle eye = create_eye(), door = create_door();
    at_sight_line lines[64];
    uint32_t count, offsets[2];
    create_wall();
    OK(at_observer_set_method(world, eye, AT_METHOD_SAMPLED, 1));
    OK(at_observer_get_lines(world, eye, door, lines, 64, &count));
    EXPECT(count == 7 && lines[0].blocked == 1 && same(lines[0].start, ZERO) && same(lines[0].end, (at_vec3){0, 0, 10}));

    at_handle seen;
    OK(at_thing_set_blockers(world, eye, 1));
    OK(at_sight_step(world, 0.02f));
    next(AT_EVENT_SEEN, AT_REASON_NONE, eye, door);
    OK(at_observer_get_seen(world, &eye, 1, offsets, &seen, 1, NULL));
    EXPECT(offsets[1] == 1 && seen == door);

    at_visibility visibility;
    OK(at_observer_set_frustum(world, eye, &(at_frustum){AT_PROJECTION_ORTHOGRAPHIC, 0, 5, -5, 5, 20}));
    OK(at_observer_get_visibility(world, &eye, &door, 1, &visibility));
    EXPECT(visibility.seen == 1 && near(visibility.fraction, 0.5f) && near(visibility.point.z, 10));

    OK(at_observer_set_method(world, eye, AT_METHOD_HOSTED, 1));
    OK(at_sight_begin_pass(world));
    for (OK(at_sight_take_lines(world, lines, 1, &count)); count > 0; OK(at_sight_take_lines(world, lines, 1, &count))) {
        EXPECT(lines[0].observer == eye && lines[0].target == door && lines[0].blockers == 1);
        OK(at_sight_answer_lines(world, &(uint32_t){1}, 1));
    }
    OK(at_sight_step(world, 0.02f));
    next(AT_EVENT_HIDDEN, AT_REASON_LEFT, eye, door);
}

static void rooms(void) {
    const at_handle eye = create_eye(), door = create_door(), hall = create_area(cube(4)), study = create_area(cube(4));
    at_room_def def;
    at_handle from, room;
    move(study, 0, 0, 12);
    OK(at_room_def_init(&def, sizeof def));
    EXPECT(def.enabled == 1 && def.user_data == 0);
    OK(at_room_create(world, &def, hall, &from));
    OK(at_room_create(world, &def, hall, &room));
    OK(at_room_set_area(world, room, study));
    OK(at_room_set_entrances(world, room, &door, 1));
    OK(at_room_set_observers(world, room, &eye, 1));
    OK(at_room_set_visible_from(world, room, &from, 1));
    OK(at_room_set_counts(world, room, 10, 20));
    OK(at_sight_step(world, 0.5f));
    EXPECT(kinds_polled() == (1u << AT_EVENT_SEEN | 1u << AT_EVENT_LOOK | 1u << AT_EVENT_OBSERVED));

    at_room_state state;
    create_body((at_vec3){0, 0, 12});
    move(eye, 0, 0, 50);
    OK(at_world_step(world));
    OK(at_sight_step(world, 0.5f));
    // It is the hall that becomes unobserved, since the eye has left it.
    EXPECT(kinds_polled() == (1u << AT_EVENT_ENTER | 1u << AT_EVENT_HIDDEN | 1u << AT_EVENT_VISIT | 1u << AT_EVENT_UNOBSERVED));
    OK(at_room_get_state(world, room, &state));
    EXPECT(state.visits == 11 && state.looks == 21 && state.occupied == 1 && state.observed == 1 && state.seconds == 0.5);
}

int main(void) {
    void (*const scenes[])(void) = {shapes, presence, points, sensors, flocks, sight, rooms};
    EXPECT(at_abi_version() >= AT_ABI_VERSION);
    for (size_t i = 0; i < sizeof scenes / sizeof scenes[0]; i++) {
        at_world_def def;
        OK(at_world_def_init(&def, sizeof def));
        EXPECT(def.threads == 1 && def.max_pairs == 16000000 && def.max_events == 16000000);
        OK(at_world_create(&def, &world));
        def.threads = 2;
        OK(at_world_configure(world, &def));
        scenes[i]();
        OK(at_world_destroy(world));
    }
    puts("ok");
    return EXIT_SUCCESS;
}
