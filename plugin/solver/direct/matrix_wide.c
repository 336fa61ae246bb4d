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

/* Adds to the rows of one side's two blocks. `nonzero` has a bit for each entry that J may have. */
PT_INLINE void add_side(block *own, block *other, const pt_slot_row *jacobian, const float share[2], bool scaled,
                        row own_pull, row other_pull, uint32_t nonzero)
{
    EACH_OF_SIX (i) {
        if (nonzero >> i & 1U) {
            const double entry =
                scaled ? (double)jacobian->field[COLUMN(i)] * share[i / 3] : jacobian->field[COLUMN(i)];
            own->rows[i] = add_scaled(own->rows[i], own_pull, entry);
            other->rows[i] = add_scaled(other->rows[i], other_pull, entry);
        }
    }
}

/* The blocks that a link adds to: each side's own, and the one in its row and the other's column. */
typedef struct targets {
    block *own[2], *other[2];
} targets;

PT_INLINE void add_equation(const targets *to, const pt_direct_link *link, bool scaled, const pt_equation *equation,
                            uint32_t nonzero)
{
    const double stiffness = equation->stiffness;
    const row right = splat(equation->force - stiffness * equation->error);
    const row pull_a = scale(widen(&equation->jacobian[0]), stiffness),
              pull_b = scale(widen(&equation->jacobian[1]), stiffness);
    add_side(to->own[0], to->other[0], &equation->jacobian[0], link->share[0], scaled, with_right(pull_a, right),
             pull_b, nonzero);
    add_side(to->own[1], to->other[1], &equation->jacobian[1], link->share[1], scaled, with_right(pull_b, right),
             pull_a, nonzero);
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
        add_equation(&to, link, scaled, &direct->pin_equations[index][0], 061U);
        add_equation(&to, link, scaled, &direct->pin_equations[index][1], 052U);
        add_equation(&to, link, scaled, &direct->pin_equations[index][2], 034U);
    }
    for (uint32_t i = link->first_row; i < link->first_row + link->row_count; ++i) {
        if (is_idle(&direct->equations[i])) {
            continue;
        }
        if (direct->rows[i].plan.flags & PT_ROW_ANGULAR) {
            add_equation(&to, link, scaled, &direct->equations[i], 070U);
        } else {
            add_equation(&to, link, scaled, &direct->equations[i], 077U);
        }
    }
}

static void assemble(const pt_direct *direct)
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

/* The row operations that turn a node's own block into the identity. An explicit inverse would lose
 * the bodies' masses beside D. */
typedef struct reduction {
    double factors[6][6]; /* By pivot, then row; the pivot's own is its inverse. */
} reduction;

PT_INLINE void reduce_own(block *own, reduction *steps)
{
    block b = *own;
    EACH_OF_SIX (pivot) {
        const double size = b.rows[pivot].at[COLUMN(pivot)];
        const double inverse = size > 0 ? 1 / size : 0;
        EACH_OF_SIX (i) {
            steps->factors[pivot][i] = i == pivot ? inverse : b.rows[i].at[COLUMN(pivot)];
        }
        b.rows[pivot] = scale(b.rows[pivot], inverse);
        EACH_OF_SIX (i) {
            b.rows[i] =
                i == pivot ? b.rows[i] : add_scaled(b.rows[i], scale(b.rows[pivot], -1), steps->factors[pivot][i]);
        }
    }
    *own = b;
}

PT_INLINE block reduce_other(block b, const reduction *steps)
{
    EACH_OF_SIX (pivot) {
        b.rows[pivot] = scale(b.rows[pivot], steps->factors[pivot][pivot]);
        EACH_OF_SIX (i) {
            b.rows[i] =
                i == pivot ? b.rows[i] : add_scaled(b.rows[i], scale(b.rows[pivot], -1), steps->factors[pivot][i]);
        }
    }
    return b;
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
        target->rows[i] = add_scaled(target->rows[i], add_scaled(low, high, 1), -1);
    }
}

static void eliminate(block *blocks, const uint32_t *step)
{
    const uint32_t count = step[1], *neighbours = step + 2, *products = neighbours + 2 * count;
    block *own = &blocks[step[0]];
    reduction steps;
    reduce_own(own, &steps);
    for (uint32_t k = 0; k < count; ++k) {
        block reduced = reduce_other(blocks[neighbours[2 * k + 1]], &steps);
        EACH_OF_SIX (i) {
            reduced.rows[i] = with_right(reduced.rows[i], own->rows[i]);
        }
        blocks[neighbours[2 * k + 1]] = reduced;
        for (uint32_t i = 0; i < count; ++i) {
            subtract_product(&blocks[products[i * count + k]], &blocks[neighbours[2 * i + 1] ^ 1U], &reduced);
        }
    }
}

static void substitute(const pt_direct *direct, const uint32_t *step)
{
    const block *blocks = direct->blocks;
    row *solution = direct->solution;
    double x[6];
    EACH_OF_SIX (i) {
        x[i] = blocks[step[0]].rows[i].at[RIGHT];
    }
    for (const uint32_t *neighbour = step + 2; neighbour < step + 2 + 2 * step[1]; neighbour += 2) {
        EACH_OF_SIX (i) {
            x[i] -= sum(times(blocks[neighbour[1]].rows[i], solution[neighbour[0]]));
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
    solution[step[0]] = result;
    EACH_PART (i) {
        const narrow_part narrow = __builtin_convertvector(result.parts[i], narrow_part);
        memcpy(direct->changes[step[0]].field + WIDTH * i, &narrow, sizeof narrow);
    }
}

/* The two terms nearly cancel, and D multiplies what is left, so this too needs double. */
PT_INLINE double residual(const pt_equation *equation, row a, row b)
{
    return equation->error +
           sum(add_scaled(times(widen(&equation->jacobian[0]), a), times(widen(&equation->jacobian[1]), b), 1));
}

static void find_residuals(const pt_direct *direct, uint32_t index)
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
        eliminate(direct->blocks, program + starts[i]);
    }
    for (uint32_t i = system->dynamic_count; i-- > 0;) {
        substitute(direct, program + starts[i]);
    }
    for (uint32_t i = 0; i < direct->link_count; ++i) {
        find_residuals(direct, i);
    }
}

const pt_matrix_kernel PT_WIDE(pt_matrix_kernel) = {solve};
