/* Block LU of M + J^T D J, in double, with one 6 x 6 block for each body and for each two that are
 * joined. Here the lanes hold one row of a block, whose first spare carries the right-hand side. It
 * is not symmetric when a joint scales a mass. */
#include "base/lanes.h"
#include "solver/direct/system.h"

enum { WIDTH = PT_LANES / 2, PARTS = 8 / WIDTH, RIGHT = 3 };
#define COLUMN(i) ((i) + (i) / 3)

typedef double part __attribute__((vector_size(8 * WIDTH)));
typedef float narrow_part __attribute__((vector_size(4 * WIDTH)));

typedef union row {
    part parts[PARTS];
    double at[8];
} row;

typedef struct block {
    row rows[6];
} block;

#define EACH_PART(i) \
    PT_UNROLL \
    for (int i = 0; i < PARTS; ++i)
#define EACH_OF_SIX(i) \
    PT_UNROLL \
    for (int i = 0; i < 6; ++i)

PT_INLINE row widen(const pt_slot_row *floats)
{
    row wide;
    EACH_PART (i) {
#ifdef PT_X86
#if PT_LANES == 16
        wide.parts[i] = _mm512_cvtps_pd(_mm256_load_ps(floats->field));
#elif PT_LANES == 8
        wide.parts[i] = _mm256_cvtps_pd(_mm_load_ps(floats->field + WIDTH * i));
#else
        wide.parts[i] = (part){floats->field[WIDTH * i], floats->field[WIDTH * i + 1]};
#endif
#else
        wide.parts[i] = (part){floats->field[WIDTH * i], floats->field[WIDTH * i + 1]};
#endif
    }
    return wide;
}

PT_INLINE row scale(row a, double s)
{
    EACH_PART (i) {
        a.parts[i] *= s;
    }
    return a;
}

/* a + b s */
PT_INLINE row add_scaled(row a, row b, double s)
{
    EACH_PART (i) {
        a.parts[i] += b.parts[i] * s;
    }
    return a;
}

/* `a`, with the right-hand side of `b`. */
PT_INLINE row with_right(row a, row b)
{
#if PT_LANES == 16
    a.parts[0] = __builtin_shufflevector(a.parts[0], b.parts[0], 0, 1, 2, 11, 4, 5, 6, 7);
#elif PT_LANES == 8
    a.parts[0] = __builtin_shufflevector(a.parts[0], b.parts[0], 0, 1, 2, 7);
#else
    a.parts[1] = __builtin_shufflevector(a.parts[1], b.parts[1], 0, 3);
#endif
    return a;
}

PT_INLINE row splat(double value)
{
    row all;
    EACH_PART (i) {
        all.parts[i] = value - (part){0};
    }
    return all;
}

PT_INLINE row times(row a, row b)
{
    EACH_PART (i) {
        a.parts[i] *= b.parts[i];
    }
    return a;
}

PT_INLINE row minus(row a, row b)
{
    EACH_PART (i) {
        a.parts[i] -= b.parts[i];
    }
    return a;
}

/* In every column. A pivot that rounding has ruined gives 0, which leaves that motion as it is. */
PT_INLINE row reciprocal(double pivot)
{
    typedef int64_t mask __attribute__((vector_size(sizeof(part))));
    const part all = pivot - (part){0};
    row result;
    EACH_PART (i) {
        result.parts[i] = (part)((mask)(1 / all) & (all > 0));
    }
    return result;
}

/* Of the six columns, in one order at every width. */
PT_INLINE double sum(row a)
{
#if PT_LANES == 16
    typedef double half __attribute__((vector_size(32)));
    const half folded = __builtin_shufflevector(a.parts[0], a.parts[0], 0, 1, 2, 3) +
                        __builtin_shufflevector(a.parts[0], a.parts[0], 4, 5, 6, 7);
    return (folded[0] + folded[2]) + folded[1];
#elif PT_LANES == 8
    const part folded = a.parts[0] + a.parts[1];
    return (folded[0] + folded[2]) + folded[1];
#else
    const part low = a.parts[0] + a.parts[2], high = a.parts[1] + a.parts[3];
    return (low[0] + high[0]) + low[1];
#endif
}

/* The blocks that a link adds to: each side's own, and the one in its row and the other's column. */
typedef struct targets {
    block *own[2], *other[2];
} targets;

/* `nonzero` has six bits for each of up to three equations: the entries that its J may have. */
PT_INLINE void add_equations(const targets *to, const pt_direct_link *link, bool scaled, const pt_equation *equations,
                             int count, uint32_t nonzero)
{
    row jacobians[3][2], pulls[3][2], rights[3];
    PT_UNROLL
    for (int e = 0; e < count; ++e) {
        const double stiffness = equations[e].stiffness;
        rights[e] = splat(equations[e].force - stiffness * equations[e].error);
        PT_UNROLL
        for (int side = 0; side < 2; ++side) {
            jacobians[e][side] = widen(&equations[e].jacobian[side]);
            pulls[e][side] = with_right(scale(jacobians[e][side], stiffness), rights[e]);
        }
    }
    PT_UNROLL
    for (int side = 0; side < 2; ++side) {
        EACH_OF_SIX (i) {
            if (!(nonzero & 010101U << i)) {
                continue;
            }
            row own = to->own[side]->rows[i], other = to->other[side]->rows[i];
            PT_UNROLL
            for (int e = 0; e < count; ++e) {
                if (nonzero >> (6 * e + i) & 1U) {
                    /* A pin's linear entries are known, which saves their products. */
                    double entry = count == 3 && i < 3 ? 2 * side - 1 : jacobians[e][side].at[COLUMN(i)];
                    entry = scaled ? entry * link->share[side][i / 3] : entry;
                    own = add_scaled(own, pulls[e][side], entry);
                    other = add_scaled(other, pulls[e][1 - side], entry);
                }
            }
            to->own[side]->rows[i] = own;
            to->other[side]->rows[i] = other;
        }
    }
}

PT_INLINE bool is_idle(const pt_equation *equation)
{
    return equation->stiffness == 0 && equation->force == 0;
}

PT_INLINE void add_link(const pt_direct *direct, uint32_t index, bool scaled)
{
    const pt_direct_link *link = &direct->links[index];
    const pt_system *system = direct->system;
    /* What belongs to an immovable body goes to a block that nothing reads. */
    block *blocks = direct->blocks, *spare = blocks + system->elimination.block_count;
    const bool joins = link->block != PT_NONE;
    const targets to = {{link->node[0] < system->dynamic_count ? &blocks[link->node[0]] : spare,
                         link->node[1] < system->dynamic_count ? &blocks[link->node[1]] : spare},
                        {joins ? &blocks[link->block] : spare, joins ? &blocks[link->block ^ 1U] : spare}};
    if (link->pinned) {
        add_equations(&to, link, scaled, direct->pin_equations[index], 3, 0345261U);
    }
    for (uint32_t i = link->first_row; i < link->first_row + link->row_count; ++i) {
        if (is_idle(&direct->equations[i])) {
            continue;
        }
        if (direct->rows[i].plan.flags & PT_ROW_ANGULAR) {
            add_equations(&to, link, scaled, &direct->equations[i], 1, 070U);
        } else {
            add_equations(&to, link, scaled, &direct->equations[i], 1, 077U);
        }
    }
}

__attribute__((noinline)) static void assemble(const pt_direct *direct)
{
    const pt_system *system = direct->system;
    block *blocks = direct->blocks;
    for (uint32_t node = 0; node < system->dynamic_count; ++node) {
        EACH_OF_SIX (i) {
            blocks[node].rows[i] = widen(&direct->diagonals[node][i]);
        }
    }
    memset(blocks + system->dynamic_count, 0,
           (system->elimination.block_count + 1 - system->dynamic_count) * sizeof *blocks);
    for (uint32_t i = 0; i < direct->link_count; ++i) {
        if (direct->links[i].scaled) {
            add_link(direct, i, true);
        } else {
            add_link(direct, i, false);
        }
    }
}

/* Solves own x = other for `count` pairs of blocks at once, since each pivot waits on the one before.
 * It works by row operations: an explicit inverse would lose the bodies' masses beside D. */
PT_INLINE void reduce(int count, const block *const owns[], block *const others[])
{
    row own[2][6], other[2][6];
    PT_UNROLL
    for (int n = 0; n < count; ++n) {
        EACH_OF_SIX (i) {
            own[n][i] = owns[n]->rows[i];
            other[n][i] = with_right(others[n]->rows[i], own[n][i]);
        }
    }
    EACH_OF_SIX (pivot) {
        PT_UNROLL
        for (int n = 0; n < count; ++n) {
            const row inverse = reciprocal(own[n][pivot].at[COLUMN(pivot)]);
            own[n][pivot] = times(own[n][pivot], inverse);
            other[n][pivot] = times(other[n][pivot], inverse);
            EACH_OF_SIX (i) {
                if (i != pivot) {
                    const double factor = own[n][i].at[COLUMN(pivot)];
                    own[n][i] = minus(own[n][i], scale(own[n][pivot], factor));
                    other[n][i] = minus(other[n][i], scale(other[n][pivot], factor));
                }
            }
        }
    }
    PT_UNROLL
    for (int n = 0; n < count; ++n) {
        EACH_OF_SIX (i) {
            others[n]->rows[i] = other[n][i];
        }
    }
}

PT_INLINE void subtract_product(block *target, const block *left, const block *right)
{
    EACH_OF_SIX (i) {
        row low = scale(right->rows[0], left->rows[i].at[0]), high = scale(right->rows[3], left->rows[i].at[COLUMN(3)]);
        PT_UNROLL
        for (int k = 1; k < 3; ++k) {
            low = add_scaled(low, right->rows[k], left->rows[i].at[k]);
            high = add_scaled(high, right->rows[3 + k], left->rows[i].at[COLUMN(3 + k)]);
        }
        target->rows[i] = minus(target->rows[i], add_scaled(low, high, 1));
    }
}

/* One step of the elimination's program. */
typedef struct turn {
    uint32_t node, count;
    struct {
        uint32_t node, block;
    } neighbours[];
} turn;

/* The block that is left holding the node's reduced right-hand side. */
PT_INLINE uint32_t first_other(const turn *step)
{
    return step->count ? step->neighbours[0].block : step->node;
}

static void pass_on(block *blocks, const turn *step)
{
    const uint32_t count = step->count, *products = &step->neighbours[count].node;
    for (uint32_t k = 0; k < count; ++k) {
        const block reduced = blocks[step->neighbours[k].block];
        for (uint32_t i = 0; i < count; ++i) {
            subtract_product(&blocks[products[i * count + k]], &blocks[step->neighbours[i].block ^ 1U], &reduced);
        }
    }
}

static void eliminate_one(block *blocks, const turn *step)
{
    for (uint32_t k = 0; k < pt_max_u32(step->count, 1); ++k) {
        reduce(1, (const block *[]){&blocks[step->node]},
               (block *[]){&blocks[k ? step->neighbours[k].block : first_other(step)]});
    }
    pass_on(blocks, step);
}

static void eliminate_two_leaves(block *blocks, const turn *first, const turn *second)
{
    reduce(2, (const block *[]){&blocks[first->node], &blocks[second->node]},
           (block *[]){&blocks[first_other(first)], &blocks[first_other(second)]});
    pass_on(blocks, first);
    pass_on(blocks, second);
}

__attribute__((noinline)) static void substitute(const pt_direct *direct, const turn *step)
{
    const block *blocks = direct->blocks;
    row *solution = direct->solution;
    double x[6];
    EACH_OF_SIX (i) {
        x[i] = blocks[first_other(step)].rows[i].at[RIGHT];
    }
    for (uint32_t k = 0; k < step->count; ++k) {
        EACH_OF_SIX (i) {
            x[i] -= sum(times(blocks[step->neighbours[k].block].rows[i], solution[step->neighbours[k].node]));
        }
    }
    /* Built in registers: a row that is stored in pieces stalls the load that follows. */
#if PT_LANES == 16
    const row result = {{{x[0], x[1], x[2], 0, x[3], x[4], x[5], 0}}};
#elif PT_LANES == 8
    const row result = {{{x[0], x[1], x[2], 0}, {x[3], x[4], x[5], 0}}};
#else
    const row result = {{{x[0], x[1]}, {x[2], 0}, {x[3], x[4]}, {x[5], 0}}};
#endif
    solution[step->node] = result;
    EACH_PART (i) {
        const narrow_part narrow = __builtin_convertvector(result.parts[i], narrow_part);
        memcpy(direct->changes[step->node].field + WIDTH * i, &narrow, sizeof narrow);
    }
}

/* The two terms nearly cancel, and D multiplies what is left, so this too needs double. */
PT_INLINE double residual(const pt_equation *equation, row a, row b)
{
    return equation->error +
           sum(add_scaled(times(widen(&equation->jacobian[0]), a), times(widen(&equation->jacobian[1]), b), 1));
}

__attribute__((noinline)) static void find_residuals(const pt_direct *direct, uint32_t index)
{
    const pt_direct_link *link = &direct->links[index];
    const row *solution = direct->solution, a = solution[link->node[0]], b = solution[link->node[1]];
    if (link->pinned) {
        PT_UNROLL
        for (int i = 0; i < 3; ++i) {
            const pt_equation *equation = &direct->pin_equations[index][i];
            direct->pins[index].impulse.raw[i] = (float)(-equation->stiffness * residual(equation, a, b));
        }
    }
    for (pt_equation *equation = direct->equations + link->first_row, *end = equation + link->row_count; equation < end;
         ++equation) {
        if (!is_idle(equation)) {
            equation->residual = (float)residual(equation, a, b);
        }
    }
}

static void solve(const pt_direct *direct)
{
    const pt_system *system = direct->system;
    const uint32_t *program = system->elimination.program.items, *starts = system->elimination.starts.items;
    assemble(direct);
    for (uint32_t i = 0; i < system->dynamic_count; ++i) {
        const turn *step = (const turn *)(program + starts[i]);
        const turn *next = step->count == 1 ? (const turn *)(program + starts[i + 1]) : NULL;
        if (next && next->count == 1 && next->node != step->neighbours[0].node) {
            eliminate_two_leaves(direct->blocks, step, next);
            ++i;
        } else {
            eliminate_one(direct->blocks, step);
        }
    }
    for (uint32_t i = system->dynamic_count; i-- > 0;) {
        substitute(direct, (const turn *)(program + starts[i]));
    }
    for (uint32_t i = 0; i < direct->link_count; ++i) {
        find_residuals(direct, i);
    }
}

const pt_matrix_kernel PT_WIDE(pt_matrix_kernel) = {solve};
