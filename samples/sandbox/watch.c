/* Notices when the scene's files or the plugin change. */
#include "session.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <libgen.h>
#include <limits.h>
#include <sys/stat.h>

static uint64_t file_stamp(int folder, const char *path)
{
    struct stat about = {0};
    (void)fstatat(folder, path, &about, 0);
    const int64_t marks[] = {about.st_mtim.tv_sec, about.st_mtim.tv_nsec, about.st_size, (int64_t)about.st_ino};
    return pt_hash_bytes(marks, sizeof marks);
}

/* Of the file, and of the prefab and profile files beside it. */
static uint64_t scene_stamp(const char *path)
{
    char copy[PATH_MAX];
    (void)snprintf(copy, sizeof copy, "%s", path);
    uint64_t stamp = file_stamp(AT_FDCWD, path);
    DIR *folder = opendir(dirname(copy));
    if (!folder) {
        return stamp;
    }
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (fnmatch("*.@(prefab|profile).json", entry->d_name, FNM_EXTMATCH | FNM_PERIOD) == 0) {
            stamp += file_stamp(dirfd(folder), entry->d_name);
        }
    }
    closedir(folder);
    return stamp;
}

static bool settled_anew(watched_file *file, uint64_t stamp)
{
    const bool ready = stamp == file->seen && stamp != file->loaded;
    file->seen = stamp;
    file->loaded = ready ? stamp : file->loaded;
    return ready;
}

void watch_start(session *s, const char *scene_path, const char *plugin_path)
{
    s->scene_file = (watched_file){.path = scene_path, .loaded = scene_stamp(scene_path)};
    s->plugin_file = (watched_file){.path = plugin_path, .loaded = file_stamp(AT_FDCWD, plugin_path)};
}

void watch_poll(session *s)
{
    if (settled_anew(&s->scene_file, scene_stamp(s->scene_file.path)) && session_load(s) == 0) {
        session_notice(s, "Reloaded ", s->scene_file.path);
    }
    if (settled_anew(&s->plugin_file, file_stamp(AT_FDCWD, s->plugin_file.path))) {
        pt_message message;
        if (pt_swap(s->pt, s->plugin_file.path, &message) == PT_OK) {
            session_notice(s, "Swapped to ", s->plugin_file.path);
        } else {
            session_notice(s, "Kept the old plugin: ", message.text);
        }
    }
}
