#include "replication/wire.h"

#include "base/hash.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "bits are moved a word at a time");

/* Another layout of packets has another number, so its packets are foreign. */
#define PROTOCOL 0x50696e746c650001ULL

/* Steps of the finest grid in a metre, a quaternion's unit, a metre a second and a radian a second. */
#define POSITION_STEPS 2048.0
#define ROTATION_STEPS 32768.0
#define LINEAR_STEPS 256.0
#define ANGULAR_STEPS 4096.0
#define LARGEST_RADIUS_METRES 8.0

enum { SMALL_FIELD_BITS = 3, SMALL_FIELD_MOST = 7, WIDTH_BITS = 4, WIDE = 15, LONGEST_NUMBER = 48 };
enum { ID_ORDER = 5, SEQUENCE_ORDER = 8, TICK_ORDER = 10, TIME_ORDER = 4 };

uint64_t pt_get_bits(pt_bit_reader *reader, uint32_t count)
{
    uint64_t word = 0;
    if (reader->position < reader->end) {
        memcpy(&word, reader->bytes + reader->position / 8, sizeof word);
    }
    word >>= reader->position % 8;
    reader->position += count;
    return word & ((1ULL << count) - 1);
}

uint64_t pt_get_number(pt_bit_reader *reader, uint32_t order)
{
    uint32_t width = order;
    while (!pt_get_bits(reader, 1)) {
        if (++width > LONGEST_NUMBER) {
            reader->position = reader->end + 1;
            return 0;
        }
    }
    return pt_get_bits(reader, width) + (1ULL << width) - (1ULL << order);
}

/* The bytes are followed by at least a word of zeros. */
static uint32_t seal_of(pt_sender sender, const uint8_t *bytes, uint32_t size)
{
    uint64_t hash = pt_hash_add(pt_hash_add(PROTOCOL, sender.key), (uint64_t)sender.player << 1U | sender.role);
    for (uint32_t at = PT_SEAL_BYTES; at < size; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, bytes + at, sizeof word);
        hash = pt_hash_add(hash, word);
    }
    return (uint32_t)pt_hash_add(hash, size);
}

bool pt_packet_begin(const pt_allocator *allocator, pt_packet_bytes *buffer, uint32_t capacity, pt_bit_writer *writer)
{
    const bool reserved = pt_reserve(allocator, buffer, capacity + PT_WIRE_SLACK);
    *writer = (pt_bit_writer){.bytes = buffer->items, .position = 8 * PT_SEAL_BYTES};
    return reserved;
}

uint32_t pt_packet_finish(pt_bit_writer *writer, pt_sender sender, void *bytes)
{
    const uint32_t size = (uint32_t)(writer->position + 7) / 8;
    memset(writer->bytes + size, 0, sizeof(uint64_t));
    const uint32_t seal = seal_of(sender, writer->bytes, size);
    memcpy(writer->bytes, &seal, sizeof seal);
    memcpy(bytes, writer->bytes, size);
    return size;
}

bool pt_packet_open(pt_packet_bytes *buffer, pt_sender sender, const void *bytes, uint32_t size, pt_bit_reader *reader)
{
    if (size <= PT_SEAL_BYTES) {
        return false;
    }
    memcpy(buffer->items, bytes, size);
    memset(buffer->items + size, 0, sizeof(uint64_t));
    *reader = (pt_bit_reader){buffer->items, 0, 8 * (size_t)size};
    return pt_get_bits(reader, 8 * PT_SEAL_BYTES) == seal_of(sender, buffer->items, size);
}

bool pt_packet_is_spent(const pt_bit_reader *reader)
{
    return reader->position <= reader->end && reader->position + 8 > reader->end;
}

static uint32_t to_grid(double value)
{
    const double most = INT32_MAX - (1U << 20U), held = value < -most ? -most : value < most ? value : most;
    return (uint32_t)(int32_t)(held + copysign(0.5, held));
}

pt_grid_state pt_grid_state_of(const pt_grid *grid, const pt_body_state *state, float radius)
{
    pt_grid_state result = {0};
    const float *q = state->rotation;
    uint32_t largest = 3;
    for (uint32_t i = 0; i < 3; ++i) {
        largest = fabsf(q[i]) > fabsf(q[largest]) ? i : largest;
    }
    result.pose.largest = largest;
    const double metres = 1 / grid->units_per_metre, turn_steps = copysign(ROTATION_STEPS, q[largest]);
    for (uint32_t i = 0; i < 3; ++i) {
        result.pose.position[i] = to_grid((state->position[i] + grid->origin[i]) * metres * POSITION_STEPS);
        result.pose.rotation[i] = to_grid(q[i + (i >= largest)] * turn_steps);
        result.linear[i] = to_grid(state->linear_velocity[i] * metres * LINEAR_STEPS);
        result.angular[i] = to_grid(state->angular_velocity[i] * ANGULAR_STEPS);
    }
    /* A body with no shapes has no size to go by. */
    while (radius > 0 && result.smallness < SMALL_FIELD_MOST &&
           radius * metres * (1U << result.smallness) < LARGEST_RADIUS_METRES) {
        ++result.smallness;
    }
    return result;
}

pt_body_state pt_state_from_grid(const pt_grid *grid, const pt_grid_state *state)
{
    pt_body_state result;
    versors q;
    float rest = 1;
    for (uint32_t i = 0; i < 3; ++i) {
        const float part = (float)((int32_t)state->pose.rotation[i] / ROTATION_STEPS);
        q.raw[i + (i >= state->pose.largest)] = part;
        rest -= part * part;
        result.position[i] =
            (float)((int32_t)state->pose.position[i] / POSITION_STEPS * grid->units_per_metre - grid->origin[i]);
        result.linear_velocity[i] = (float)((int32_t)state->linear[i] / LINEAR_STEPS * grid->units_per_metre);
        result.angular_velocity[i] = (float)((int32_t)state->angular[i] / ANGULAR_STEPS);
    }
    q.raw[state->pose.largest] = sqrtf(pt_max(rest, 0));
    pt_quat_store(result.rotation, pt_quat_normalize(q));
    return result;
}

uint32_t pt_coarseness_for(float tolerance)
{
    uint32_t bits = 0;
    while (bits < SMALL_FIELD_MOST && 6 * (2U << bits) <= tolerance * POSITION_STEPS) {
        ++bits;
    }
    return bits;
}

PT_INLINE uint32_t fold_sign(uint32_t value)
{
    return value << 1U ^ (0U - (value >> 31U));
}

PT_INLINE uint32_t unfold_sign(uint32_t value)
{
    return value >> 1U ^ (0U - (value & 1U));
}

/* The difference from `base`, without its last `shift` bits, in three fields of one width. `sent` may be `base`. */
PT_INLINE void put_vector(pt_bit_writer *writer, const uint32_t value[3], const uint32_t base[3], uint32_t shift,
                          uint32_t sent[3])
{
    uint64_t folded[3];
    _Pragma("GCC unroll 3") for (int i = 0; i < 3; ++i)
    {
        const uint32_t steps = (uint32_t)((int32_t)(value[i] - base[i] + (1U << shift >> 1U)) >> shift);
        folded[i] = fold_sign(steps);
        sent[i] = base[i] + (steps << shift);
    }
    const uint32_t width = 63 - __builtin_clzll((folded[0] | folded[1] | folded[2]) << 1U | 1U);
    if (width < WIDE) {
        const uint64_t fields = folded[0] | (folded[1] | folded[2] << width) << width;
        pt_put_bits(writer, width | fields << WIDTH_BITS, WIDTH_BITS + 3 * width);
        return;
    }
    pt_put_bits(writer, WIDE | (width - 1) << WIDTH_BITS, WIDTH_BITS + 5);
    for (int i = 0; i < 3; ++i) {
        pt_put_bits(writer, folded[i], width);
    }
}

static void get_vector(pt_bit_reader *reader, const uint32_t base[3], uint32_t shift, uint32_t value[3])
{
    uint32_t width = (uint32_t)pt_get_bits(reader, WIDTH_BITS);
    width = width < WIDE ? width : (uint32_t)pt_get_bits(reader, 5) + 1;
    for (int i = 0; i < 3; ++i) {
        value[i] = base[i] + (unfold_sign((uint32_t)pt_get_bits(reader, width)) << shift);
    }
}

static const uint32_t origin[3] = {0};

/* With no base of its own, a position is coded against the record's before it, which is often near. */
PT_INLINE const uint32_t *position_base(const pt_wire_context *context, const pt_grid_pose *base)
{
    return base ? base->position : context->pose.position;
}

PT_INLINE const uint32_t *rotation_base(const pt_grid_pose *base, uint32_t largest)
{
    return base && base->largest == largest ? base->rotation : origin;
}

PT_INLINE void put_state(pt_bit_writer *writer, pt_wire_context *context, const pt_wire_record *record,
                         const pt_grid_pose *base)
{
    const pt_grid_state *state = &record->state;
    const bool resized = state->smallness != context->smallness;
    const uint32_t shift = record->coarse ? context->coarseness : 0, turn_shift = shift + state->smallness;
    pt_put_bits(writer, state->pose.largest | record->coarse << 2U | resized << 3U | (resized * state->smallness) << 4U,
                4 + resized * SMALL_FIELD_BITS);
    context->smallness = state->smallness;
    context->pose.largest = state->pose.largest;
    put_vector(writer, state->pose.position, position_base(context, base), shift, context->pose.position);
    put_vector(writer, state->pose.rotation, rotation_base(base, state->pose.largest), turn_shift,
               context->pose.rotation);
    if (record->type != PT_RECORD_RESTING) {
        uint32_t sent[3];
        put_vector(writer, state->linear, origin, shift, sent);
        put_vector(writer, state->angular, origin, turn_shift + record->coarse, sent);
    }
}

void pt_get_record_state(pt_bit_reader *reader, pt_wire_context *context, pt_wire_record *record,
                         const pt_grid_pose *base)
{
    pt_grid_state *state = &record->state;
    state->pose.largest = (uint32_t)pt_get_bits(reader, 2);
    record->coarse = pt_get_bits(reader, 1);
    if (pt_get_bits(reader, 1)) {
        context->smallness = (uint32_t)pt_get_bits(reader, SMALL_FIELD_BITS);
    }
    const uint32_t shift = record->coarse ? context->coarseness : 0, turn_shift = shift + context->smallness;
    get_vector(reader, position_base(context, base), shift, state->pose.position);
    get_vector(reader, rotation_base(base, state->pose.largest), turn_shift, state->pose.rotation);
    context->pose = state->pose;
    if (record->type != PT_RECORD_RESTING) {
        get_vector(reader, origin, shift, state->linear);
        get_vector(reader, origin, turn_shift + record->coarse, state->angular);
    }
}

void pt_put_record(pt_bit_writer *writer, pt_wire_context *context, const pt_wire_record *record,
                   const pt_grid_pose *base)
{
    /* A copy can stay in registers while bytes are stored. */
    pt_bit_writer bits = *writer;
    pt_put_number(&bits, fold_sign(record->id - context->id), ID_ORDER);
    context->id = record->id;
    if (record->type >= PT_RECORD_JOINT) {
        pt_put_bits(&bits, PT_RECORD_JOINT | (record->type - PT_RECORD_JOINT) << 2U, 4);
        pt_put_number(&bits, record->age, TIME_ORDER);
    } else {
        pt_put_bits(&bits, record->type | (record->count % PT_KEPT_POSES) << 2U, 2 + SMALL_FIELD_BITS);
        pt_put_number(&bits, (record->back + PT_KEPT_POSES - 1) % PT_KEPT_POSES, 0);
    }
    if (!record->back) {
        pt_put_number(&bits, record->kind, 0);
    }
    if (record->type < PT_RECORD_JOINT) {
        put_state(&bits, context, record, base);
    }
    *writer = bits;
}

void pt_get_record_head(pt_bit_reader *reader, pt_wire_context *context, pt_wire_record *record)
{
    context->id += unfold_sign((uint32_t)pt_get_number(reader, ID_ORDER));
    *record = (pt_wire_record){.id = context->id, .type = (uint32_t)pt_get_bits(reader, 2)};
    if (record->type == PT_RECORD_JOINT) {
        record->type += (uint32_t)pt_get_bits(reader, 2);
        record->age = pt_get_number(reader, TIME_ORDER);
    } else {
        record->count = (uint32_t)pt_get_bits(reader, SMALL_FIELD_BITS);
        record->back = (uint32_t)((pt_get_number(reader, 0) + 1) % PT_KEPT_POSES);
    }
    record->kind = record->back ? 0 : (uint32_t)pt_get_number(reader, 0);
}

void pt_put_server_header(pt_bit_writer *writer, const pt_server_header *header)
{
    pt_put_number(writer, header->sequence, SEQUENCE_ORDER);
    pt_put_number(writer, header->tick, TICK_ORDER);
    pt_put_number(writer, header->round_trip, TIME_ORDER);
    pt_put_number(writer, header->jitter, 2);
    pt_put_bits(writer, header->coarseness, SMALL_FIELD_BITS);
}

pt_server_header pt_get_server_header(pt_bit_reader *reader)
{
    pt_server_header header;
    header.sequence = pt_get_number(reader, SEQUENCE_ORDER);
    header.tick = pt_get_number(reader, TICK_ORDER);
    header.round_trip = (uint32_t)pt_get_number(reader, TIME_ORDER);
    header.jitter = (uint32_t)pt_get_number(reader, 2);
    header.coarseness = (uint32_t)pt_get_bits(reader, SMALL_FIELD_BITS);
    return header;
}
