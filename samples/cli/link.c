#include "link.h"

#include <math.h>

/* From 0 up to 1. */
static double next_random(net_link *link)
{
    link->seed = link->seed * 6364136223846793005ULL + 1442695040888963407ULL;
    return (double)(link->seed >> 32U) / 4294967296.0;
}

int link_send(net_link *link, double now, link_packet *packet)
{
    if (packet->size == 0) {
        return 0;
    }
    link->bytes_sent += packet->size;
    const bool lost = next_random(link) < link->loss || (now >= link->outage_start && now < link->outage_end);
    packet->arrival = now + fmax(link->delay + link->jitter * (next_random(link) - 0.5), 0);
    return lost || PT_LIST_APPEND(link->flying, *packet) ? 0 : cli_fail(STATUS_FAILED, "out of memory");
}

bool link_receive(net_link *link, double now, link_packet *packet)
{
    link_packet *first = link->flying.items;
    for (uint32_t i = 1; i < link->flying.count; ++i) {
        first = link->flying.items[i].arrival < first->arrival ? &link->flying.items[i] : first;
    }
    if (link->flying.count == 0 || first->arrival > now) {
        return false;
    }
    *packet = *first;
    *first = link->flying.items[--link->flying.count];
    return true;
}
