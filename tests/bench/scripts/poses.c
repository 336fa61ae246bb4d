/* poses PLUGIN SCENE STEPS */
#include "pintle/scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MOST_BODIES = 8192 };

int main(int argc, char **argv)
{
    static pt_body bodies[MOST_BODIES];
    static pt_body_state states[MOST_BODIES];
    const pt_host host = {sizeof host, .threads = 1};
    pt_library *pt = NULL;
    pt_scene *scene = NULL;
    uint32_t count = 0;
    if (argc != 4 || pt_load(argv[1], &host, &pt, NULL) || pt_scene_create(pt, NULL, &scene) ||
        pt_scene_load(scene, argv[2]) ||
        pt->body.list(pt->context, pt_scene_world(scene), bodies, MOST_BODIES, &count) || count > MOST_BODIES) {
        return 2;
    }
    for (long left = strtol(argv[3], NULL, 10); left > 0; --left) {
        const clock_t start = clock();
        pt->world.step(pt->context, pt_scene_world(scene), 1.0F / 60);
        pt->body.get_states(pt->context, bodies, count, states);
        printf("%f\n", (double)(clock() - start) / CLOCKS_PER_SEC);
    }
    printf("%.6f\n", states[count - 1].position[1]);
    pt_scene_destroy(scene);
    pt_unload(pt);
    return 0;
}
