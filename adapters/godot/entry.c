/* The extension's entry: loads the plugin from beside this library, and registers the classes. */
#include "nodes/nodes.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>

static gd_class *const server_classes[] = {&gd_server_class, &gd_body_state_class, &gd_space_state_class, NULL};
static gd_class *const scene_classes[] = {&gd_singleton_class,  &gd_snapshot_class,   &gd_joint_profile_class,
                                          &gd_joint_node_class, &gd_ik_class,         &gd_ik_effector_class,
                                          &gd_ik_bone_class,    &gd_replicator_class, NULL};

static void load_plugin(void)
{
    Dl_info library;
    dladdr(&gd, &library);
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%.*slibpintle.so", (int)(basename(library.dli_fname) - library.dli_fname),
                   library.dli_fname);
    pt_message message;
    if (pt_load(path, NULL, &gd_plugin, &message) != PT_OK) {
        gd_error("%s", message.text);
    }
}

static void create_server(void *user, const void *const *args, GDExtensionInt count, void *result,
                          GDExtensionCallError *error)
{
    (void)user;
    (void)args;
    (void)count;
    gd_server = gd_instantiate(&gd_server_class)->object;
    *(gd_variant *)result = gd_from_object(gd_server);
    error->error = GDEXTENSION_CALL_OK;
}

static void offer_server(void)
{
    gd_callable create;
    gd.callable_custom_create2(&create,
                               &(GDExtensionCallableCustomInfo2){.token = gd.library, .call_func = create_server});
    gd_PhysicsServer3DManager_register_server(gd_singleton("PhysicsServer3DManager"), *gd_string_of("Pintle"), &create);
    gd_destroy(GD_TYPE(CALLABLE), &create);
}

static void for_each(gd_class *const *classes, void (*act)(gd_class *class))
{
    for (; *classes; ++classes) {
        act(*classes);
    }
}

static void initialize(void *user, GDExtensionInitializationLevel level)
{
    (void)user;
    if (level == GDEXTENSION_INITIALIZATION_SERVERS) {
        for_each(server_classes, gd_register_class);
        offer_server();
    } else if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        for_each(scene_classes, gd_register_class);
        gd_open_singleton();
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        for_each(server_classes, gd_publish_help);
        for_each(scene_classes, gd_publish_help);
    }
}

static void deinitialize(void *user, GDExtensionInitializationLevel level)
{
    (void)user;
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        gd_close_singleton();
        for_each(scene_classes, gd_unregister_class);
    } else if (level == GDEXTENSION_INITIALIZATION_SERVERS) {
        for_each(server_classes, gd_unregister_class);
        pt_unload(gd_plugin);
        gd_engine_close();
    }
}

__attribute__((visibility("default"))) GDExtensionBool pintle_godot_entry(GDExtensionInterfaceGetProcAddress find,
                                                                          GDExtensionClassLibraryPtr library,
                                                                          GDExtensionInitialization *initialization);

GDExtensionBool pintle_godot_entry(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library,
                                   GDExtensionInitialization *initialization)
{
    gd_engine_open(find, library);
    load_plugin();
    *initialization = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SERVERS, NULL, initialize, deinitialize};
    return gd_plugin != NULL;
}
