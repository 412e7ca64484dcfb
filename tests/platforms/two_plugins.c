// Calls this library and another Rust plugin, as a player that links both of them statically does.

#include "area_triggers.h"

uint32_t other_plugin_count_digits(uint32_t number);

int main(void) {
    at_world_def def;
    at_world world;
    return at_world_def_init(&def, sizeof def) || at_world_create(&def, &world) || at_world_step(world) ||
           at_world_destroy(world) || other_plugin_count_digits(12345) != 5;
}
