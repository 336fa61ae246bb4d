/* One direction of a simulated network, which delays, reorders and loses packets by a seed. */
#ifndef PINTLE_CLI_LINK_H
#define PINTLE_CLI_LINK_H

#include "base/containers.h"
#include "cli.h"

enum { LINK_MOST_BYTES = 1200 };

typedef struct link_packet {
    double arrival;
    uint32_t size;
    uint8_t bytes[LINK_MOST_BYTES];
} link_packet;

/* Times are in milliseconds. Free `flying.items`. */
typedef struct net_link {
    double delay, jitter, loss;
    double outage_start, outage_end;
    uint64_t seed;
    uint64_t bytes_sent;
    PT_LIST(link_packet) flying;
} net_link;

/* Gives an exit status. */
int link_send(net_link *link, double now, link_packet *packet);
/* Takes the packet that arrived first, if one has by now. */
bool link_receive(net_link *link, double now, link_packet *packet);

#endif
