/* Every member of a world and of its records has a row here: see "Adding state" in docs/snapshots.md. */
#include "world/snapshot/state.h"

#include "bodies/settings.h"
#include "joints/profile.h"
#include "world/world.h"

/* Far past what the limits on settings let a world reach. */
#define LENGTH(member) PT_SAVED_UP_TO(member, PT_HUGE)
#define DIRECTION(member) PT_SAVED_UP_TO(member, 1.01)
#define SLOT(member) PT_SAVED_UP_TO(member, PT_MAX_SLOTS - 1)

// clang-format off
#define PT_LAYOUT_OF pt_link
static const pt_layout links = PT_LAYOUT(PT_SAVED(node), PT_SAVED(next), PT_DERIVED(previous));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_motion
static const pt_layout motions = PT_LAYOUT(
    LENGTH(center),
    PT_SAVED(rest_time),
    PT_SAVED(rotation),
    LENGTH(linear_velocity),
    LENGTH(angular_velocity),
    PT_SCRATCH(unused_a), PT_SCRATCH(unused_b));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_dynamics
static const pt_layout dynamics = PT_LAYOUT(
    PT_SAVED_BIT("pushed", flags, PT_PUSHED),
    PT_SAVED(force), PT_SAVED(torque),
    PT_DERIVED(inverse_inertia), PT_DERIVED(inverse_mass), PT_DERIVED(mass),
    PT_DERIVED(gravity_scale), PT_DERIVED(linear_damping), PT_DERIVED(angular_damping),
    PT_DERIVED(outer_radius), PT_DERIVED(turn_radius),
    PT_SCRATCH(unused), PT_SCRATCH(unused_a), PT_SCRATCH(unused_b));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_travel
static const pt_layout travels = PT_LAYOUT(LENGTH(moved), LENGTH(turned), LENGTH(ahead), LENGTH(turning_ahead));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_body_record
static const pt_layout body_records = PT_LAYOUT(
    PT_SAVED_FIELDS(settings, pt_body_fields),
    PT_SAVED(settings.user_data),
    PT_SAVED(last_change),
    PT_DERIVED(local_center), PT_DERIVED(awake_index), PT_DERIVED(target_index), PT_DERIVED(sensor_index));
#undef PT_LAYOUT_OF

/* The other marks follow from settings and lists. */
typedef struct marks_row {
    uint16_t marks;
} marks_row;
#define PT_LAYOUT_OF marks_row
static const pt_layout marks = PT_LAYOUT(PT_SAVED_BIT("fast", marks, PT_MARK_FAST));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_bounds
static const pt_layout bounds = PT_LAYOUT(PT_SAVED(lower), PT_SAVED(upper));
#undef PT_LAYOUT_OF

typedef struct tree_row {
    uint8_t tree;
} tree_row;
#define PT_LAYOUT_OF tree_row
static const pt_layout trees = PT_LAYOUT(PT_SAVED_UP_TO(tree, PT_TREE_NONE));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_pair_record
static const pt_layout pairs = PT_LAYOUT(
    PT_SAVED(created_epoch), PT_SAVED(last_epoch), PT_SAVED(first_contact), PT_SAVED(hosted),
    PT_DERIVED(awake_index));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_awake_pair
static const pt_layout awake_pairs = PT_LAYOUT(PT_SAVED(pair), PT_SAVED(slack), PT_DERIVED(body));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_contact_record
#define POINT(i) \
    PT_SAVED_AS("point" #i ".from_b", points[(i) / 2].anchors[(i) % 2].from_b, .limit = PT_HUGE), \
    PT_SAVED_AS("point" #i ".feature", points[(i) / 2].anchors[(i) % 2].feature, .limit = 0), \
    PT_SAVED_AS("point" #i ".separation", points[(i) / 2].loads[(i) % 2].separation, .limit = PT_HUGE), \
    PT_SAVED_AS("point" #i ".force", points[(i) / 2].loads[(i) % 2].force, .limit = 0), \
    PT_SAVED_AS("point" #i ".impulse", points[(i) / 2].loads[(i) % 2].impulse, .limit = 0), \
    PT_SAVED_AS("point" #i ".approach_speed", points[(i) / 2].loads[(i) % 2].approach_speed, .limit = 0)
static const pt_layout contacts = PT_LAYOUT(
    DIRECTION(normal),
    LENGTH(a_to_b),
    PT_SAVED(friction), PT_SAVED(restitution),
    PT_SAVED(friction_force), PT_SAVED(twist_torque), PT_SAVED(friction_impulse),
    LENGTH(surface_velocity), LENGTH(surface_spin),
    POINT(0), POINT(1), POINT(2), POINT(3),
    PT_SAVED_UP_TO(point_count, PT_MAX_CONTACT_POINTS),
    PT_SAVED_UP_TO(color, PT_COLORS),
    PT_SAVED_BIT("swept", flags, PT_CONTACT_SWEPT),
    PT_SAVED_BIT("reports", flags, PT_CONTACT_REPORTS),
    PT_SAVED_BIT("spares_a", flags, PT_CONTACT_SPARES_A),
    PT_SAVED_BIT("spares_b", flags, PT_CONTACT_SPARES_B),
    PT_SAVED_BIT("touching", flags, PT_CONTACT_TOUCHING),
    PT_SAVED_BIT("conveys", flags, PT_CONTACT_CONVEYS),
    PT_SAVED(was_hit),
    PT_SAVED(next), PT_SAVED(shape), PT_SAVED(sub_shape),
    PT_SAVED(created_epoch), PT_SAVED(last_epoch),
    PT_DERIVED(pair), PT_DERIVED(active_index),
    PT_SCRATCH(unused));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_active_contact
static const pt_layout active_contacts = PT_LAYOUT(
    PT_SAVED(contact), PT_DERIVED(body), PT_DERIVED(point_count), PT_DERIVED(color), PT_DERIVED(flags));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_contact_ending
static const pt_layout endings = PT_LAYOUT(
    SLOT(contact), PT_SAVED(contact_generation),
    SLOT(body), PT_SAVED(body_generation), PT_SAVED(shape), PT_SAVED(user_data),
    PT_SAVED(point), PT_SAVED(normal));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_joint_record
static const pt_layout joint_records = PT_LAYOUT(
    PT_SAVED(style),
    LENGTH(parent_anchor), LENGTH(child_anchor),
    PT_SAVED(parent_frame), PT_SAVED(child_frame),
    PT_SAVED(pin_force), PT_SAVED(angular_limit_forces),
    PT_SAVED(force), PT_SAVED(torque),
    PT_SAVED(gap), LENGTH(twist),
    PT_SCRATCH(unused_a), PT_SCRATCH(unused_b), PT_SCRATCH(unused_c));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_joint_detail
static const pt_layout joint_details = PT_LAYOUT(
    LENGTH(position_target), LENGTH(velocity_target),
    PT_SAVED(orientation_target), LENGTH(angular_velocity_target),
    PT_SAVED_AS("linear_friction_forces", set_forces[PT_LINEAR_FRICTION], .limit = 0),
    PT_SAVED_AS("linear_drive_forces", set_forces[PT_LINEAR_DRIVE], .limit = 0),
    PT_SAVED_AS("linear_limit_forces", set_forces[PT_LINEAR_LIMIT], .limit = 0),
    PT_SAVED_AS("angular_friction_forces", set_forces[PT_ANGULAR_FRICTION], .limit = 0),
    PT_SAVED_AS("angular_drive_forces", set_forces[PT_ANGULAR_DRIVE], .limit = 0),
    PT_SAVED(user_data), PT_SAVED(serial),
    PT_SAVED_UP_TO(broken, 1 + PT_BREAK_REQUEST),
    PT_SAVED(initial_style), PT_SAVED(first_overlay),
    LENGTH(plastic_length),
    PT_DERIVED(forbids_collision),
    PT_SCRATCH(set_forces[PT_ANGULAR_LIMIT]), PT_SCRATCH(listed),
    PT_SCRATCH(unused_a), PT_SCRATCH(unused_b), PT_SCRATCH(unused_c));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_joint_style
static const pt_layout styles = PT_LAYOUT(
    PT_SAVED(type),
    PT_SAVED_FIELDS(profile, pt_joint_profile_fields),
    PT_DERIVED(plan), PT_DERIVED(references), PT_DERIVED(hash));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_joint_overlay
static const pt_layout overlays = PT_LAYOUT(
    PT_SAVED(name), PT_SAVED(next),
    PT_MEMBER("stated", stated, .type = PT_TYPE_FIELD_BITS, .fields = &pt_joint_profile_fields),
    PT_SAVED_FIELDS(values, pt_joint_profile_fields));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_kinematic_target
static const pt_layout targets = PT_LAYOUT(
    PT_SAVED(body), PT_SAVED_UP_TO(reached, 1), LENGTH(pose.position), PT_SAVED(pose.rotation));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_overlap
static const pt_layout overlaps = PT_LAYOUT(PT_SAVED(body), PT_SAVED(generation), PT_SAVED(shape), PT_SAVED(user_data));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_supplied
#define GIVEN_POINT(i) PT_SAVED(given.points[i].position), PT_SAVED(given.points[i].separation)
static const pt_layout supplied = PT_LAYOUT(
    PT_SAVED(body), PT_SAVED(generation), PT_SAVED(given.id),
    PT_SAVED_UP_TO(given.point_count, PT_MAX_CONTACT_POINTS),
    LENGTH(given.normal), LENGTH(given.friction), LENGTH(given.restitution), LENGTH(given.surface_velocity),
    GIVEN_POINT(0), GIVEN_POINT(1), GIVEN_POINT(2), GIVEN_POINT(3),
    PT_SCRATCH(given.body), PT_SCRATCH(given.other), PT_SCRATCH(contact));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_host_impulse
static const pt_layout impulses = PT_LAYOUT(PT_SAVED(normal), PT_SAVED(friction));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_event
static const pt_layout events = PT_LAYOUT(
    PT_SAVED(type), PT_SAVED(flags), PT_SAVED(tick),
    PT_SAVED(source), PT_SAVED(body_a), PT_SAVED(body_b),
    PT_SAVED(user_data), PT_SAVED(user_data_a), PT_SAVED(user_data_b),
    PT_SAVED(shape_a), PT_SAVED(shape_b),
    PT_SAVED(point), PT_SAVED(normal), PT_SAVED(approach_speed), PT_SAVED(impulse),
    PT_SAVED(force), PT_SAVED(torque), PT_SAVED(cause),
    PT_SCRATCH(reserved));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_world_state
#define LIST(member) PT_SAVED_ARRAY(member, PT_ITEMS(pt_index_layout))
#define SLOTS(member, stamp_) \
    PT_SAVED_ARRAY(member.generations, PT_ITEMS(pt_index_layout), .stamp = (stamp_)), \
    PT_SAVED_ARRAY(member.vacant, PT_ITEMS(pt_index_layout), .stamp = (stamp_))
#define GRAPH(member, stamp_) \
    SLOTS(member.slots, stamp_), \
    PT_SAVED_ARRAY(member.links, PT_ITEMS(links), PT_BY_LIVE_SLOT(member.slots), .stamp = (stamp_)), \
    PT_SAVED_ARRAY(member.first_end, PT_ITEMS(pt_index_layout), PT_BY_SLOT(bodies.slots))
#define MAP(member, stamp_) \
    PT_ARRAY_MEMBER(member.entries, .role = PT_ROLE_DERIVED, .stamp = (stamp_)), \
    PT_MEMBER(#member ".used", member.used, .role = PT_ROLE_DERIVED, .stamp = (stamp_))
#define TREE(member) \
    PT_DERIVED_ARRAY(member.nodes), PT_DERIVED_ARRAY(member.places), \
    PT_DERIVED(member.item_count), PT_DERIVED(member.root), PT_DERIVED(member.first_free), \
    PT_DERIVED(member.free_count), PT_DERIVED(member.wear), PT_SCRATCH_ARRAY(member.scratch)
#define BY_BODY(member, layout) PT_SAVED_ARRAY(member, PT_ITEMS(layout), PT_BY_LIVE_SLOT(bodies.slots))

const pt_layout pt_world_layout = PT_LAYOUT(
    PT_SCRATCH(runtime), PT_SCRATCH(handle), PT_SCRATCH(owner), PT_SCRATCH(stepping), PT_SCRATCH(refreshing),
    PT_SCRATCH(solver), PT_SCRATCH(stamps), PT_SCRATCH(replicator), PT_SCRATCH(joint_breaks),
    PT_SAVED_FIELDS(settings, pt_world_fields),
    PT_SAVED(epoch),

    SLOTS(bodies.slots, PT_STAMP_BODIES),
    BY_BODY(bodies.motions, motions),
    BY_BODY(bodies.dynamics, dynamics),
    BY_BODY(bodies.travels, travels),
    PT_SAVED_ARRAY(bodies.records, PT_ITEMS(body_records), PT_BY_LIVE_SLOT(bodies.slots), .stamp = PT_STAMP_LISTINGS),
    PT_SAVED_ARRAY(bodies.marks, PT_ITEMS(marks), PT_BY_SLOT(bodies.slots)),
    PT_SAVED_ARRAY(bodies.serials, PT_ITEMS(pt_index_layout), PT_BY_LIVE_SLOT(bodies.slots), .stamp = PT_STAMP_BODIES),
    PT_ARRAY_MEMBER(bodies.extents, .role = PT_ROLE_DERIVED, PT_BY_SLOT(bodies.slots), .stamp = PT_STAMP_BODIES),
    /* They hold shares of assets, so rollback.c and portable.c see to them. */
    PT_ARRAY_MEMBER(bodies.colliders, .role = PT_ROLE_DERIVED, PT_BY_SLOT(bodies.slots), .stamp = PT_STAMP_BODIES),
    LIST(bodies.awake), LIST(bodies.waking),
    PT_SAVED(bodies.next_serial), PT_SAVED(bodies.change_count), PT_SAVED(bodies.velocities_changed),
    PT_DERIVED(bodies.reporting_count),
    PT_SCRATCH(bodies.awake_changed),

    PT_SCRATCH(collision.runtime), PT_SCRATCH(collision.settings), PT_SCRATCH(collision.epoch),
    PT_SCRATCH(collision.bodies), PT_SCRATCH(collision.workers),
    TREE(collision.trees[PT_TREE_RESTING]), TREE(collision.trees[PT_TREE_MOVING]), TREE(collision.trees[PT_TREE_GHOSTS]),
    BY_BODY(collision.bounds, bounds),
    PT_SAVED_ARRAY(collision.tree_of, PT_ITEMS(trees), PT_BY_SLOT(bodies.slots)),
    PT_DERIVED_BY_SLOT(collision.colors, bodies.slots),
    PT_DERIVED_BY_SLOT(collision.in_refitted, bodies.slots),
    LIST(collision.refitted),
    PT_SAVED_UP_TO(collision.look_ahead, 1), PT_SAVED(collision.ghosts_stale),
    MAP(collision.known, PT_UNSTAMPED),
    GRAPH(collision.pairs, PT_UNSTAMPED),
    PT_SAVED_BLOCKS(collision.pair_records, pt_pair_record, PT_ITEMS(pairs), PT_BY_LIVE_SLOT(collision.pairs.slots)),
    PT_SAVED_ARRAY(collision.awake_pairs, PT_ITEMS(awake_pairs)),
    SLOTS(collision.contacts, PT_UNSTAMPED),
    PT_SAVED_BLOCKS(collision.contact_records, pt_contact_record, PT_ITEMS(contacts), PT_BY_LIVE_SLOT(collision.contacts)),
    PT_SAVED_ARRAY(collision.active, PT_ITEMS(active_contacts)),
    PT_SAVED_ARRAY(collision.endings, PT_ITEMS(endings)),
    PT_SAVED(collision.contacts_created), PT_SAVED(collision.contacts_pruned), PT_SAVED(collision.pairs_pruned),
    PT_DERIVED(collision.touching_count),
    PT_SCRATCH(collision.active_changed), PT_SCRATCH(collision.records_visited),
    PT_SCRATCH_ARRAY(collision.sorted), PT_SCRATCH_ARRAY(collision.outgrown),

    GRAPH(joints.graph, PT_STAMP_JOINTS),
    PT_SAVED_ARRAY(joints.records, PT_ITEMS(joint_records), PT_BY_LIVE_SLOT(joints.graph.slots)),
    PT_SAVED_ARRAY(joints.details, PT_ITEMS(joint_details), PT_BY_LIVE_SLOT(joints.graph.slots)),
    SLOTS(joints.style_slots, PT_STAMP_JOINTS),
    PT_SAVED_ARRAY(joints.styles, PT_ITEMS(styles), PT_BY_LIVE_SLOT(joints.style_slots), .stamp = PT_STAMP_JOINTS),
    MAP(joints.style_by_hash, PT_STAMP_JOINTS),
    SLOTS(joints.overlay_slots, PT_UNSTAMPED),
    PT_SAVED_ARRAY(joints.overlays, PT_ITEMS(overlays), PT_BY_LIVE_SLOT(joints.overlay_slots)),
    PT_SAVED(joints.first_overlay), PT_SAVED(joints.next_serial),
    PT_DERIVED(joints.breakable_count), PT_DERIVED(joints.disconnected_count), PT_DERIVED(joints.tended_count),
    PT_DERIVED_ARRAY(joints.tended), PT_DERIVED(joints.tended_listed),
    PT_SCRATCH_ARRAY(joints.staged), PT_SCRATCH_ARRAY(joints.sorted),

    GRAPH(exceptions, PT_UNSTAMPED),
    PT_SAVED_ARRAY(targets, PT_ITEMS(targets)),
    PT_SAVED_ARRAY(sensors.overlaps, PT_ITEMS(overlaps)),
    PT_SAVED(sensors.seen_changes),
    PT_DERIVED_ARRAY(sensors.bodies),
    PT_SCRATCH_ARRAY(sensors.found), PT_SCRATCH_ARRAY(sensors.next),
    PT_SAVED_ARRAY(supplied, PT_ITEMS(supplied)),
    PT_SAVED(host_supplies),
    PT_SCRATCH_ARRAY(start_rotations),

    PT_SAVED_ARRAY(events, PT_ITEMS(events)),
    PT_SAVED_ARRAY(supplied_impulses, PT_ITEMS(impulses)),
    LIST(moved),
    PT_SAVED(moved_serial), PT_SAVED(contacts_reused),
    PT_SAVED(solved.island_count), PT_SAVED(solved.direct_joint_count), PT_SAVED(solved.direct_solve_count),
    PT_SCRATCH(solved.broken_count), PT_SCRATCH(events_promised));
#undef PT_LAYOUT_OF
// clang-format on
