/* The direct path's working data. Each substep finds the velocities v and impulses L with
 *
 *     M (v - v0) = J^T L    and    C(x + h v) = -h L / D
 *
 * by Newton's method. D is so large that the second is rigid; being finite, it absorbs redundant
 * rows. The unknowns of each linear solve are the bodies' velocities, (M + J^T D J) dv = r, so a
 * limit, drive or contact only adds to blocks that are there already, and a hub makes no fill.
 *
 * Vectors of a body are rows of eight floats: linear, a spare, angular, a spare. */
#ifndef PT_SOLVER_DIRECT_SYSTEM_H
#define PT_SOLVER_DIRECT_SYSTEM_H

#include "solver/kernels.h"

/* Gives the impulse `force - stiffness x (error + J dv)` along J. */
typedef union pt_equation {
    pt_slot_row jacobian[2];
    struct {
        vec3s linear_a;
        float stiffness;
        vec3s angular_a;
        float error; /* A speed. */
        vec3s linear_b;
        float force;
        vec3s angular_b;
        float residual; /* The solve's answer: error + J dv. */
    };
} pt_equation;

/* Bits of a direct row's flags, above those of its plan. */
enum {
    PT_ROW_ANGULAR = 1U << 16U,
    PT_ROW_FRICTION = 1U << 17U, /* It aims at a speed, whatever its value. */
    PT_ROW_CONTACT = 1U << 18U
};

/* Any row but a pin's three. */
typedef struct pt_direct_row {
    pt_slot_row jacobian[2];
    pt_slot_row first_jacobian[2]; /* At the start of the substep. */
    pt_row_plan plan;
    float value, first_value, target_speed;
    float excused;  /* The violation that it started the step with, which is not corrected by force. */
    float hardness; /* D */
    float effective_mass;
    float used_cap, free_stiffness; /* A bundle's, in the last solve. */
    float impulse, kept_impulse, total, arrival_speed;
    float direction;     /* Its share of a capped impulse. */
    float spread;        /* A contact point's, from the centre of friction. */
    int8_t side;         /* Of a range: 1 at its lower end, -1 at its upper, 0 between. */
    bool capped;         /* On the first of its bundle. */
    bool just_slipped;   /* Likewise: the last solve passed its cap. */
    uint8_t bundle_size; /* On the first of the rows that share a cap, or on a row with its own. */
    uint8_t source;      /* A joint's 3 x set + row. */
} pt_direct_row;

typedef struct pt_pin {
    _Alignas(16) vec3s impulse;
    float hardness;
    vec3s total;
    float gap;
    vec3s kept_impulse;
    float twist;
} pt_pin;

/* A joint or a contact. */
typedef struct pt_direct_link {
    uint32_t node[2];
    uint32_t block;
    uint32_t first_row, row_count;
    bool pinned, scaled;
    float share[2][2]; /* Of the impulse that each side feels: linear, angular. */
    float friction;
    float light_mass;
    float cone_curvature;
    float arms[2], arm_length;       /* The last is the scale between its linear and angular rows. */
    vec3s torque_total, force_total; /* Of its rows. */
} pt_direct_link;

typedef enum pt_direct_mode {
    PT_DIRECT_MOVING,
    PT_DIRECT_MENDING, /* Positions only: closes what was excused, and leaves no velocity. */
    PT_DIRECT_BOUNCING /* Velocities only: restitution. */
} pt_direct_mode;

typedef struct pt_direct {
    const pt_system *system;
    pt_direct_mode mode;
    float h, inverse_h, units_per_metre;
    float total_mass;
    uint32_t link_count, row_count;

    bool bouncy;
    bool driven; /* Something may do work on it: a spring, a moving anchor or a scaled mass. */

    /* By node; one more, past the last, never moves. */
    pt_slot_row *velocities;
    pt_slot_row *unconstrained; /* v0 */
    pt_slot_row *previous;      /* At the end of the last substep. */
    pt_slot_row *kicks;         /* What the matrix did to each in the last substep. */
    pt_slot_row *trial_poses;
    /* How the impulses' pull has changed since the substep began, with the stiffness that tension
     * gives in the first spare and the turning load in the second. */
    pt_slot_row *drifts;
    pt_slot_row (*diagonals)[6]; /* M, with r in the first spare. */
    pt_slot_row *changes;        /* dv */

    pt_direct_link *links;
    pt_pin *pins;                    /* By joint. */
    pt_equation (*pin_equations)[3]; /* By joint. */
    pt_direct_row *rows;
    pt_equation *equations; /* Beside the rows. */
    void *blocks, *solution;

    void *node_batches, *joint_batches;
    pt_slot_row *moves; /* By slot of the group. */
} pt_direct;

/* Within these, an iteration has converged. */
#define PT_GAP_TOLERANCE_METRES 2e-4F
#define PT_ANGLE_TOLERANCE 8e-4F
/* A joint that starts a step this many tolerances out is out of place. */
#define PT_MISPLACED 2.5F

static inline float pt_row_dot(const pt_slot_row *a, const pt_slot_row *b)
{
    const float *x = a->field, *y = b->field;
    return (x[0] * y[0] + x[4] * y[4]) + (x[1] * y[1] + x[5] * y[5]) + (x[2] * y[2] + x[6] * y[6]);
}

/* Both spares are added too. */
static inline void pt_row_add_scaled(pt_slot_row *sum, const pt_slot_row *row, float scale)
{
    typedef float quad __attribute__((vector_size(16), may_alias));
    ((quad *)sum)[0] += ((const quad *)row)[0] * scale;
    ((quad *)sum)[1] += ((const quad *)row)[1] * scale;
}

static inline float pt_link_speed(const pt_direct_link *link, const pt_slot_row jacobian[2],
                                  const pt_slot_row *velocities)
{
    return pt_row_dot(&jacobian[0], &velocities[link->node[0]]) + pt_row_dot(&jacobian[1], &velocities[link->node[1]]);
}

/* matrix_wide.c: assembles and solves, and sets `changes`, the residuals and the pins' impulses. */
typedef struct pt_matrix_kernel {
    void (*solve)(const pt_direct *direct);
} pt_matrix_kernel;
PT_DECLARE_WIDE(const pt_matrix_kernel, pt_matrix_kernel);
#define PT_MATRIX_ROW_SIZE (8 * sizeof(double))

/* links.c */
/* Fills in the links, and the joints' rows and pins with their warm starts. */
void pt_direct_link_up(pt_direct *direct, const pt_run *run);
pt_direct_row *pt_direct_add_row(pt_direct *direct, pt_direct_link *link, pt_row_plan plan);
/* Sets the springs' effective masses and the arrival speeds, once the rows have Jacobians. */
void pt_direct_measure_rows(pt_direct *direct, const pt_run *run);
/* Sets `kicks` from the warm starts, once the pins have equations. */
void pt_direct_first_kicks(const pt_direct *direct, const pt_run *run);
void pt_direct_weigh_joints(const pt_direct *direct, pt_run *run);
void pt_direct_store_joints(const pt_direct *direct, const pt_run *run);

/* rows.c */
/* Whether any rigid row of a joint, or else of a contact, is out of place. */
bool pt_rows_are_misplaced(const pt_direct *direct, bool contacts);
/* Excuses each violation, less a step of `length` or `turn`. */
void pt_rows_excuse(pt_direct *direct, bool joints_too, float length, float turn);
void pt_rows_start(pt_direct *direct);
/* Which idle rows a review engages: all that are violated, those past tolerance, or only joints' among those. */
typedef enum pt_review { PT_REVIEW_FIRST, PT_REVIEW_ALL, PT_REVIEW_JOINTS } pt_review;
/* Takes new values, and gives whether all is within tolerance. `violation` gathers the squares of what is left. */
bool pt_rows_review(pt_direct *direct, pt_review review, double *violation);
void pt_rows_linearise(pt_direct *direct);
/* How much of the solve's change comes before some capped force has stopped its slip and overshoots. */
float pt_rows_trusted_share(const pt_direct *direct);
/* Takes the solve's impulses, and gives whether every row was right about being engaged or capped.
 * Unless `early`, no more are capped, so that the guessing comes to an end. */
bool pt_rows_take(pt_direct *direct, bool early);
/* With `keep`, the impulses become the next step's warm starts. */
void pt_rows_commit(pt_direct *direct, bool keep);
/* Sets up the equations for restitution, and gives whether anything bounces. */
bool pt_rows_aim_bounce(pt_direct *direct, float contact_threshold);

/* energy.c */
/* What springs, moving anchors and scaled masses put into the bodies in this substep. */
double pt_direct_work(const pt_direct *direct);
/* Slows the bodies to take `excess` out of their kinetic energy, and leaves a free system's momentum. */
enum { PT_ACCOUNT_GAIN, PT_ACCOUNT_ENERGY, PT_ACCOUNT_MASS }; /* Fields of a node's account. */
void pt_direct_drain(const pt_direct *direct, const pt_slot_row *accounts, double excess);

#endif
