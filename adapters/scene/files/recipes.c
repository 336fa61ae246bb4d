/* How a file's arrays of numbers become hulls, meshes and height fields. */
#include "files/load.h"

typedef struct grid {
    uint32_t width, rows;
    void *cells; /* Floats or indices, for free(). */
} grid;

static bool read_cell(pt_report *report, const cJSON *item, const uint32_t *limit, grid *into, size_t at)
{
    double number = 0;
    if (!pt_json_numbers(report, item, 1, &number)) {
        return false;
    }
    if (!limit) {
        ((float *)into->cells)[at] = (float)number;
    } else if (number >= 0 && number < *limit && number == (uint32_t)number) {
        ((uint32_t *)into->cells)[at] = (uint32_t)number;
    } else {
        pt_json_error(report, item, "out of range: this is %g; write a whole number from 0 to below %u", number,
                      *limit);
        return false;
    }
    return true;
}

static bool check_rows(pt_report *report, const cJSON *list, uint32_t width)
{
    PT_JSON_EACH (row, list) {
        if (!pt_json_expect(report, row, cJSON_Array, "numbers, as [...]")) {
            return false;
        }
        if (cJSON_GetArraySize(row) != (int)width) {
            pt_json_error(report, row, "wrong length: this has %d items; write %u numbers", cJSON_GetArraySize(row),
                          width);
            return false;
        }
    }
    return true;
}

/* Reads rows of `width` numbers or, with a limit for each column, of indices. False once a fault is reported. */
static bool read_grid(pt_report *report, const cJSON *list, uint32_t width, const uint32_t *limits, grid *result)
{
    if (!check_rows(report, list, width)) {
        return false;
    }
    *result = (grid){.width = width, .rows = (uint32_t)cJSON_GetArraySize(list)};
    result->cells = calloc((size_t)result->rows * width + 1, sizeof(float));
    if (!result->cells) {
        pt_report_memory(report);
        return false;
    }
    size_t at = 0;
    PT_JSON_EACH (row, list) {
        size_t column = 0;
        PT_JSON_EACH (item, row) {
            if (!read_cell(report, item, limits ? &limits[column++ % width] : NULL, result, at++)) {
                return false;
            }
        }
    }
    return true;
}

static pt_geometry build_hull(pt_json_reader *reader, const cJSON *const *members)
{
    const pt_library *pt = reader->library;
    pt_geometry hull = 0;
    grid points = {0};
    if (read_grid(reader->report, members[0], 3, NULL, &points)) {
        pt_json_accepted(reader, members[0], pt->geometry.create_hull(pt->context, points.cells, points.rows, &hull));
    }
    free(points.cells);
    return hull;
}

static pt_geometry build_mesh(pt_json_reader *reader, const cJSON *const *members)
{
    const pt_library *pt = reader->library;
    pt_geometry mesh = 0;
    grid vertices = {0}, triangles = {0};
    if (read_grid(reader->report, members[0], 3, NULL, &vertices) &&
        read_grid(reader->report, members[1], 3, (uint32_t[]){vertices.rows, vertices.rows, vertices.rows},
                  &triangles)) {
        const pt_mesh_data data = {sizeof data,    vertices.rows,  triangles.rows, cJSON_IsTrue(members[2]),
                                   vertices.cells, triangles.cells};
        pt_json_accepted(reader, members[1], pt->geometry.create_mesh(pt->context, &data, &mesh));
    }
    free(vertices.cells);
    free(triangles.cells);
    return mesh;
}

/* A byte for each cell, for free(); NULL once a fault is reported. */
static uint8_t *read_holes(pt_report *report, const cJSON *list, const grid *heights)
{
    const uint32_t cells[2] = {heights->width - (heights->width > 0), heights->rows - (heights->rows > 0)};
    grid places = {0};
    uint8_t *holes = NULL;
    if (read_grid(report, list, 2, cells, &places)) {
        holes = calloc((size_t)cells[0] * cells[1] + 1, 1);
        for (size_t i = 0; holes && i < places.rows; ++i) {
            const uint32_t *place = (const uint32_t *)places.cells + 2 * i;
            holes[(size_t)place[1] * cells[0] + place[0]] = 1;
        }
        if (!holes) {
            pt_report_memory(report);
        }
    }
    free(places.cells);
    return holes;
}

static pt_geometry build_height_field(pt_json_reader *reader, const cJSON *const *members)
{
    const pt_library *pt = reader->library;
    pt_geometry field = 0;
    grid heights = {0};
    if (read_grid(reader->report, members[0], (uint32_t)cJSON_GetArraySize(members[0]->child), NULL, &heights)) {
        uint8_t *holes = members[1] ? read_holes(reader->report, members[1], &heights) : NULL;
        const pt_height_field_data data = {sizeof data,   heights.width, heights.rows, cJSON_IsTrue(members[2]),
                                           heights.cells, holes};
        if (holes || !members[1]) {
            pt_json_accepted(reader, members[0], pt->geometry.create_height_field(pt->context, &data, &field));
        }
        free(holes);
    }
    free(heights.cells);
    return field;
}

const pt_geometry_recipe *pt_recipe_for(uint32_t type)
{
    static const pt_geometry_recipe recipes[] = {
        [PT_SHAPE_HULL] = {{"points"}, 1, build_hull},
        [PT_SHAPE_MESH] = {{"vertices", "triangles", "two_sided"}, 2, build_mesh},
        [PT_SHAPE_HEIGHT_FIELD] = {{"heights", "holes", "two_sided"}, 1, build_height_field},
    };
    return type < sizeof recipes / sizeof *recipes && recipes[type].build ? &recipes[type] : NULL;
}
