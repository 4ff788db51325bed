/* Finds out whether both ends of a channel are the program's. */
#include "core/channels.h"

#include "core/arena.h"
#include "core/file_records.h"
#include "format/machine.h"

#include <netinet/in.h>
#include <string.h>
#include <sys/socket.h>

/* A file's `far_end` is an enum far_end, or for a socket on this host its port above its peer's. */
enum { PORT_BITS = 16, IS_OWN_PORT = 1, IS_PEER_PORT = 2 };

union address {
    struct sockaddr any;
    struct sockaddr_in four;
    struct sockaddr_in6 six;
};

static uint32_t unix_far_end(int descriptor)
{
    struct ucred peer = { 0 };
    socklen_t size = sizeof peer;
    KERNEL(getsockopt, descriptor, SOL_SOCKET, SO_PEERCRED, &peer, &size);
    for (uint32_t i = 1; peer.pid && i < arena->process_end && i < ARENA_PROCESSES; i++)
        if (arena->process_ids[i] == peer.pid)
            return FAR_END_INSIDE;
    return FAR_END_OUTSIDE;
}

static bool share_host(const union address *own, const union address *peer)
{
    if (own->any.sa_family == AF_INET6)
        return IN6_ARE_ADDR_EQUAL(&own->six.sin6_addr, &peer->six.sin6_addr);
    return own->any.sa_family == AF_INET &&
           (own->four.sin_addr.s_addr == peer->four.sin_addr.s_addr ||
            ntohl(peer->four.sin_addr.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET);
}

static uint32_t examine_socket(int descriptor)
{
    union address own = { .six = { 0 } };
    union address peer = own;
    socklen_t size = sizeof own;
    KERNEL(getsockname, descriptor, &own, &size);
    if (own.any.sa_family == AF_UNIX)
        return unix_far_end(descriptor);
    size = sizeof peer;
    if (KERNEL(getpeername, descriptor, &peer, &size) != 0 || !share_host(&own, &peer))
        return FAR_END_OUTSIDE;
    /* Both families keep the port in the same place. */
    __atomic_or_fetch(&records->ports[own.four.sin_port], IS_OWN_PORT, __ATOMIC_RELAXED);
    __atomic_or_fetch(&records->ports[peer.four.sin_port], IS_PEER_PORT, __ATOMIC_RELAXED);
    return (uint32_t)own.four.sin_port << PORT_BITS | peer.four.sin_port;
}

/* The other end may not be known yet, so the ports are looked up each time. A server's port is
 * known from its first connection on, by both ends. */
static bool socket_leads_inside(int descriptor, struct file_record *file)
{
    if (!file->far_end)
        file->far_end = examine_socket(descriptor);
    uint16_t own_port = file->far_end >> PORT_BITS;
    if (!own_port)
        return file->far_end == FAR_END_INSIDE;
    return (records->ports[own_port] & IS_PEER_PORT) ||
           (records->ports[(uint16_t)file->far_end] & IS_OWN_PORT);
}

/* The other end is noted only when its call returns, which the first wait may come before. */
static bool pipe_leads_inside(const struct observation *call, struct file_record *file)
{
    bool is_first = !file->far_end;
    file->far_end = FAR_END_OUTSIDE;
    return is_first || file->is_group ||
           file->peers[call->family == FAMILY_READ ? FAMILY_WRITE : FAMILY_READ];
}

static bool device_leads_inside(struct file_record *file)
{
    const char *name = &records->text[file->name];
    if (!file->far_end)
        file->far_end =
            strcmp(name, "anon_inode:[eventfd]") == 0 || strcmp(name, "anon_inode:[signalfd]") == 0
                ? FAR_END_INSIDE
                : FAR_END_OUTSIDE;
    return file->far_end == FAR_END_INSIDE;
}

enum far_end channel_far_end(const struct observation *call, struct file_record *file)
{
    bool is_inside = false;
    if (call->result < 0)
        return FAR_END_NONE;
    if (call->family == FAMILY_FILE_LOCK || (call->family == FAMILY_OPEN && file->row == ROW_PIPE))
        is_inside = true;
    else if (call->family > FAMILY_ACCEPT || file->row == ROW_FILE || file->row == ROW_ALL)
        return FAR_END_NONE;
    else if (call->family == FAMILY_ACCEPT)
        is_inside = socket_leads_inside((int)call->result,
                                        &records->files[file_of_descriptor((int)call->result)]);
    else if (file->row == ROW_SOCKET)
        is_inside = socket_leads_inside(call->descriptor, file);
    else
        is_inside =
            file->row == ROW_PIPE ? pipe_leads_inside(call, file) : device_leads_inside(file);
    return is_inside ? FAR_END_INSIDE : FAR_END_OUTSIDE;
}
