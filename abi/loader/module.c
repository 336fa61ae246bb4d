#include "module.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

void pt_message_print(pt_message *message, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message->text, sizeof message->text, format, arguments);
    va_end(arguments);
}

static pt_result cannot_load(const char *path, const char *cause, pt_message *message)
{
    return pt_refuse(message, PT_ERROR_SYSTEM, "cannot load the plugin %s: %s", path, cause);
}

static pt_result copy_file(const char *path, int copy, pt_message *message)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) {
        return cannot_load(path, strerror(errno), message);
    }
    struct stat status;
    const char *cause = fstat(file, &status) == 0 && S_ISREG(status.st_mode) ? NULL : "it is not a file";
    for (ssize_t sent = 1; !cause && sent;) {
        sent = sendfile(copy, file, NULL, 1U << 30U);
        cause = sent < 0 && errno != EINTR ? strerror(errno) : NULL;
    }
    (void)close(file);
    return cause ? cannot_load(path, cause, message) : PT_OK;
}

static bool read_at(int file, void *bytes, size_t size, uint64_t offset)
{
    return pread(file, bytes, size, (off_t)offset) == (ssize_t)size;
}

/* dlopen maps what the headers promise, and touching a part that is not there kills the process. A linker
 * writes the section table last. */
static bool is_whole(int file, const ElfW(Ehdr) * header)
{
    for (uint32_t i = 0; i < header->e_phnum; ++i) {
        ElfW(Phdr) segment;
        char last = 0;
        if (!read_at(file, &segment, sizeof segment, header->e_phoff + i * sizeof segment) ||
            (segment.p_filesz && !read_at(file, &last, 1, segment.p_offset + segment.p_filesz - 1))) {
            return false;
        }
    }
    ElfW(Shdr) section;
    return header->e_shnum == 0 ||
           (read_at(file, &section, sizeof section, header->e_shoff + (header->e_shnum - 1U) * sizeof section) &&
            section.sh_type != SHT_NULL);
}

static pt_result check_file(int file, const char *path, pt_message *message)
{
    ElfW(Ehdr) header = {0};
    const ssize_t size = pread(file, &header, sizeof header, 0);
    if (size < 0) {
        return cannot_load(path, strerror(errno), message);
    }
    if (memcmp(header.e_ident, ELFMAG, size < SELFMAG ? (size_t)size : SELFMAG) != 0) {
        return pt_refuse(message, PT_ERROR_FORMAT, "%s is not a Pintle plugin: it is not a shared library", path);
    }
    /* dlopen names the fault of a library for another kind of processor. */
    const bool foreign = header.e_ehsize != sizeof header;
    return size == sizeof header && (foreign || is_whole(file, &header))
               ? PT_OK
               : pt_refuse(message, PT_ERROR_FORMAT, "%s is incomplete: it is cut short, or still being written", path);
}

static pt_result map_copy(pt_module *module, const char *path, pt_message *message)
{
    /* By this process's number rather than "self", so that a debugger can open the name too. */
    char process[24] = "";
    char name[64];
    if (readlink("/proc/self", process, sizeof process - 1) < 0) {
        return cannot_load(path, "/proc is not mounted", message);
    }
    /* dlopen knows a library by its name, and may have kept one that had this descriptor's. */
    for (;;) {
        (void)snprintf(name, sizeof name, "/proc/%s/fd/%d", process, module->copy);
        void *namesake = dlopen(name, RTLD_NOW | RTLD_NOLOAD);
        if (!namesake) {
            break;
        }
        (void)dlclose(namesake);
        const int higher = fcntl(module->copy, F_DUPFD_CLOEXEC, module->copy + 1);
        if (higher < 0) {
            return cannot_load(path, strerror(errno), message);
        }
        (void)close(module->copy);
        module->copy = higher;
    }
    module->handle = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    return module->handle ? PT_OK : cannot_load(path, dlerror(), message);
}

pt_result pt_module_open(pt_module *module, const char *path, pt_message *message)
{
    /* A name that dlopen searches for cannot be checked first. */
    const int file = strchr(path, '/') ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
    if (file >= 0) {
        const pt_result checked = check_file(file, path, message);
        (void)close(file);
        if (checked != PT_OK) {
            return checked;
        }
    }
    *module = (pt_module){dlopen(path, RTLD_NOW | RTLD_LOCAL), -1};
    return module->handle ? PT_OK : cannot_load(path, dlerror(), message);
}

pt_result pt_module_open_copy(pt_module *module, const char *path, pt_message *message)
{
    *module = (pt_module){NULL, memfd_create("libpintle.so", MFD_CLOEXEC)};
    if (module->copy < 0) {
        return cannot_load(path, strerror(errno), message);
    }
    pt_result result = copy_file(path, module->copy, message);
    result = result == PT_OK ? check_file(module->copy, path, message) : result;
    result = result == PT_OK ? map_copy(module, path, message) : result;
    if (result != PT_OK) {
        (void)close(module->copy);
    }
    return result;
}

void pt_module_close(pt_module *module)
{
    if (module->handle) {
        (void)dlclose(module->handle);
    }
    if (module->handle && module->copy >= 0) {
        (void)close(module->copy);
    }
}
