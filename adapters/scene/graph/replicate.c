/* Network ids for a scene's bodies and joints. */
#include "graph/graph.h"

pt_result pt_scene_replicate(pt_scene *scene, pt_replicator replicator, pt_object object, uint32_t kind,
                             uint32_t *next_id)
{
    uint32_t top = 0;
    PT_CHECK(pt_scene_begin(scene, object, &top));
    PT_CHECK(pt_scene_require(scene, next_id, "next_id"));
    PT_LIST(pt_net_object) found = {0};
    uint32_t id = *next_id, node = top;
    bool listed = true;
    do {
        /* A broken joint still takes its id, so that every machine counts alike. */
        const pt_node *own = &scene->nodes.items[node];
        const bool moves = pt_node_body_type(scene, node) != PT_BODY_STATIC;
        const pt_net_object body = {own->body, id, kind}, joint = {pt_node_joint(scene, node), id + moves, kind};
        listed = (!moves || PT_LIST_APPEND(found, body)) && (!joint.object || PT_LIST_APPEND(found, joint));
        id += moves + (own->joint != 0);
        node = pt_node_next(scene, node, top);
    } while (listed && node);
    const pt_result result = listed ? PT_SCENE_CALL(scene, replication.add, replicator, found.items, found.count)
                                    : pt_report_memory(&scene->report);
    free(found.items);
    *next_id = result == PT_OK ? id : *next_id;
    return result;
}
