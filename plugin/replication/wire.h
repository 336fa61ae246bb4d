/* Packets at the level of bits: numbers, quantised states, and the seal that rejects damaged bytes. */
#ifndef PT_REPLICATION_WIRE_H
#define PT_REPLICATION_WIRE_H

#include "base/math.h"
#include "base/memory.h"
#include "pintle/replication.h"

#include <string.h>

enum {
    PT_SEAL_BYTES = 4,
    PT_WIRE_SLACK = 256, /* A buffer's room past the packet's end, for one record that turns out not to fit. */
    PT_KEPT_POSES = 8    /* A client keeps this many of each body's last poses, as bases for differences. */
};

typedef PT_ARRAY(uint8_t) pt_packet_bytes;

typedef struct pt_bit_writer {
    uint8_t *bytes;
    uint64_t pending;
    size_t position; /* In bits. */
} pt_bit_writer;

/* Reading past the end gives zeros, and leaves `position` past it. */
typedef struct pt_bit_reader {
    const uint8_t *bytes;
    size_t position, end;
} pt_bit_reader;

/* Up to 56 bits. */
PT_INLINE void pt_put_bits(pt_bit_writer *writer, uint64_t value, uint32_t count)
{
    const uint32_t used = writer->position % 8;
    writer->pending |= value << used;
    memcpy(writer->bytes + writer->position / 8, &writer->pending, sizeof writer->pending);
    writer->pending >>= (used + count) & ~7U;
    writer->position += count;
}

/* An exponential Golomb code, for a number below 2^48 that is usually below 2^order. */
PT_INLINE void pt_put_number(pt_bit_writer *writer, uint64_t value, uint32_t order)
{
    const uint64_t biased = value + (1ULL << order);
    const uint32_t width = 63 - __builtin_clzll(biased);
    pt_put_bits(writer, 1ULL << (width - order), width - order + 1);
    pt_put_bits(writer, biased - (1ULL << width), width);
}

uint64_t pt_get_bits(pt_bit_reader *reader, uint32_t count);
uint64_t pt_get_number(pt_bit_reader *reader, uint32_t order);

/* Who sends on which connection. It is part of the seal, so any other's packet fails that check. */
typedef struct pt_sender {
    uint64_t key;
    uint32_t player, role;
} pt_sender;

/* False when memory ran out. */
bool pt_packet_begin(const pt_allocator *allocator, pt_packet_bytes *buffer, uint32_t capacity, pt_bit_writer *writer);
/* Seals the packet, copies it out and gives its size. */
uint32_t pt_packet_finish(pt_bit_writer *writer, pt_sender sender, void *bytes);
/* `buffer` has room for the size and the slack. False if the seal is wrong. */
bool pt_packet_open(pt_packet_bytes *buffer, pt_sender sender, const void *bytes, uint32_t size, pt_bit_reader *reader);
/* Whether the reader has ended in the packet's last byte. */
bool pt_packet_is_spent(const pt_bit_reader *reader);

/* The rotation is the quaternion without its largest component, which is positive. */
typedef struct pt_grid_pose {
    uint32_t position[3], rotation[3]; /* Two's complement. */
    uint32_t largest;
} pt_grid_pose;

typedef struct pt_grid_state {
    pt_grid_pose pose;
    uint32_t linear[3], angular[3];
    uint32_t smallness; /* A smaller body needs fewer bits of rotation. */
} pt_grid_state;

/* Packets are in metres from the origin that the world had when its replicator was made. */
typedef struct pt_grid {
    double origin[3];
    double units_per_metre;
} pt_grid;

pt_grid_state pt_grid_state_of(const pt_grid *grid, const pt_body_state *state, float radius);
pt_body_state pt_state_from_grid(const pt_grid *grid, const pt_grid_state *state);
/* How many bits a moving body's numbers may lose within a tolerance, in metres. */
uint32_t pt_coarseness_for(float tolerance);

typedef enum pt_record_type {
    PT_RECORD_FALLING,
    PT_RECORD_SUPPORTED,
    PT_RECORD_RESTING,
    PT_RECORD_JOINT, /* From here on they have no state. */
    PT_RECORD_VANISHED,
    PT_RECORD_BROKEN
} pt_record_type;

/* What a server's packet says of one object. */
typedef struct pt_wire_record {
    uint32_t id, type;
    uint32_t kind;  /* Sent only with no base. */
    uint32_t count; /* Of the body's states sent to this client; only its remainder by PT_KEPT_POSES travels. */
    uint32_t back;  /* How many states ago its base was, or 0 for none. */
    bool coarse;
    uint64_t age; /* Ticks since it vanished or broke. */
    pt_grid_state state;
} pt_wire_record;

/* What one record of a packet leaves for the next to be coded against. Zero all but `coarseness` to start. */
typedef struct pt_wire_context {
    uint32_t coarseness;
    uint32_t id, smallness;
    pt_grid_pose pose;
} pt_wire_context;

/* Leaves in the context the pose as the client will read it. */
void pt_put_record(pt_bit_writer *writer, pt_wire_context *context, const pt_wire_record *record,
                   const pt_grid_pose *base);
/* The head says which base the state needs. */
void pt_get_record_head(pt_bit_reader *reader, pt_wire_context *context, pt_wire_record *record);
void pt_get_record_state(pt_bit_reader *reader, pt_wire_context *context, pt_wire_record *record,
                         const pt_grid_pose *base);

typedef struct pt_server_header {
    uint64_t sequence, tick;
    uint32_t round_trip, jitter; /* In quarters of a tick. */
    uint32_t coarseness;
} pt_server_header;

void pt_put_server_header(pt_bit_writer *writer, const pt_server_header *header);
pt_server_header pt_get_server_header(pt_bit_reader *reader);

/* After the last record of a server's packet. */
enum {
    PT_TOLD_ALL_ENDS = 1U << 0U, /* It names every vanished or broken object that the client has not acknowledged. */
    PT_TOLD_ALL_DUE = 1U << 1U,  /* Every body that it leaves out is within tolerance. */
    PT_TRAILER_BITS = 2
};

#endif
