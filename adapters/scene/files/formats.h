/* The keys of scene, prefab and profile files, beyond those that the field tables give. */
#ifndef PT_SCENE_FORMATS_H
#define PT_SCENE_FORMATS_H

#include "json/reader.h"

extern const pt_json_format pt_format_scene, pt_format_world, pt_format_prefab, pt_format_object, pt_format_override;
extern const pt_json_format pt_format_actor, pt_format_shape, pt_format_joint, pt_format_profile;

#endif
