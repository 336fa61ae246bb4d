/* From a prefab file to a swinging lamp and a joint_broke message: lamp PLUGIN lamp.prefab.json */
#include "pintle/scene.h"

#include <stdio.h>

static void on_break(pt_scene *scene, const pt_scene_message *message, void *user)
{
    (void)user;
    printf("%s broke at tick %u\n", pt_scene_name(scene, message->object), (unsigned)message->event.tick);
}

int main(int argc, char **argv)
{
    pt_library *pt = NULL;
    pt_scene *scene = NULL;
    pt_message why = {"usage: lamp PLUGIN PREFAB"};
    if (argc != 3 || pt_load(argv[1], NULL, &pt, &why) != PT_OK) {
        (void)fprintf(stderr, "%s\n", why.text);
        return 2;
    }
    const pt_placement ceiling = {.name = "lamp", .pose.position = {0, 3, 0}};
    bool failed = pt_scene_create(pt, NULL, &scene) || pt_scene_load_prefab(scene, "lamp", argv[2]) ||
                  pt_scene_spawn(scene, "lamp", &ceiling, NULL, NULL) ||
                  pt_scene_listen(scene, 0, PT_MESSAGE_JOINT_BROKE, on_break, NULL);
    for (int i = 1; i <= 90 && !failed; ++i) {
        if (i == 80) {
            const pt_push tug = {pt_scene_body(scene, pt_scene_find(scene, "lamp/bulb")), .linear = {0, -500, 0}};
            pt->body.push(pt->context, &tug, 1);
        }
        pt_frame frame;
        failed = pt_scene_advance(scene, 1.0 / 45, &frame);
        for (uint32_t k = 0; !failed && i % 15 == 0 && k < frame.moved_count; ++k) {
            const float *at = frame.poses[k].position;
            printf("%s is at %.2f %.2f %.2f\n", pt_scene_name(scene, frame.moved[k]), at[0], at[1], at[2]);
        }
    }
    if (failed) {
        (void)fprintf(stderr, "%s\n", pt_scene_errors(scene));
    }
    pt_scene_destroy(scene);
    pt_unload(pt);
    return failed;
}
