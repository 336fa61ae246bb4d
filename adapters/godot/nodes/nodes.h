/* The classes that Pintle adds to Godot. */
#ifndef GD_NODES_NODES_H
#define GD_NODES_NODES_H

#include "engine/fields.h"
#include "server/objects.h"

extern gd_class gd_joint_node_class, gd_joint_profile_class;
extern gd_class gd_ik_class, gd_ik_effector_class, gd_ik_bone_class;
extern gd_class gd_singleton_class, gd_snapshot_class, gd_replicator_class;

#define GD_NEEDS_PINTLE "Pintle must be the 3D physics engine: set it in Project Settings > Physics > 3D."

/* A path property that takes nodes of one class. */
void gd_add_node_property(gd_class *class, const char *name, const char *node_class, const char *help);
/* The server's body behind a PhysicsBody3D, or NULL. */
gd_body *gd_body_of_node(gd_object *node);

/* Makes the `Pintle` singleton, and frees it. */
void gd_open_singleton(void);
void gd_close_singleton(void);

#endif
