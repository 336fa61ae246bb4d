/* Loads the plugin. This is the one piece that a host links. */
#ifndef PINTLE_LOADER_H
#define PINTLE_LOADER_H

#include "body.h"
#include "contacts.h"
#include "debug.h"
#include "entry.h"
#include "fields.h"
#include "geometry.h"
#include "ik.h"
#include "joint.h"
#include "query.h"
#include "ragdoll.h"
#include "replication.h"
#include "snapshot.h"
#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Each table's member name and the prefix of its name and revision. */
#define PT_EACH_TABLE(X) \
    X(core, PT_CORE) \
    X(fields, PT_FIELDS) \
    X(world, PT_WORLD) \
    X(body, PT_BODY) \
    X(geometry, PT_GEOMETRY) \
    X(debug, PT_DEBUG) \
    X(query, PT_QUERY) \
    X(joint, PT_JOINT) \
    X(contact, PT_CONTACT) \
    X(ik, PT_IK) \
    X(ragdoll, PT_RAGDOLL) \
    X(snapshot, PT_SNAPSHOT) \
    X(replication, PT_REPLICATION)

/* Call through it, as in pt->world.step(pt->context, world, dt). Keep no copy of a function
 * pointer: a hot swap rewrites the tables in place. */
typedef struct pt_library {
    pt_context *context;
#define PT_DECLARE_TABLE(member, PREFIX) pt_##member##_api member;
    PT_EACH_TABLE(PT_DECLARE_TABLE)
#undef PT_DECLARE_TABLE
} pt_library;

typedef struct pt_message {
    char text[512];
} pt_message;

/* Opens the plugin at `path`, checks its version and gives it a context. `host` may be NULL. On
 * failure the cause is in `message`, which may be NULL too. What runs is a private copy of the file, so
 * a build may overwrite it at any time. */
pt_result pt_load(const char *path, const pt_host *host, pt_library **library, pt_message *message);
/* The same, but it maps the file itself, as dlopen finds it. Profilers can then name the plugin's
 * functions, but writing into the file crashes the process. */
pt_result pt_load_in_place(const char *path, const pt_host *host, pt_library **library, pt_message *message);

/* Hot swap: moves every object to the plugin at `path`, and closes the old one. Handles, user data and
 * callbacks stay valid. No other call on the library may be under way, on any thread, so never call it
 * from a callback. On failure the cause is in `message`, and the old plugin runs on, untouched. */
pt_result pt_swap(pt_library *library, const char *path, pt_message *message);

/* Destroys every object, and closes the plugin. */
void pt_unload(pt_library *library);

#ifdef __cplusplus
}
#endif

#endif
