#include "nodes/nodes.h"

void gd_add_node_property(gd_class *class, const char *name, const char *node_class, const char *help)
{
    gd_add_property(class, name, gd_construct(GD_TYPE(NODE_PATH), NULL), GD_PROPERTY_HINT_NODE_PATH_VALID_TYPES,
                    node_class, help);
}

gd_body *gd_body_of_node(gd_object *node)
{
    return gd_is(node, "PhysicsBody3D") ? gd_find(gd_CollisionObject3D_get_rid(node), GD_KIND_BODY) : NULL;
}
