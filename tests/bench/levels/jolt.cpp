// Jolt, used as its manual advises: shared shapes, bodies added in batches, and no locks.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include "engine.h"

#include <memory>

using namespace JPH;

namespace
{

enum Layer : ObjectLayer { still, moving, layer_count };

struct Level {
    BroadPhaseLayerInterfaceTable trees{layer_count, layer_count};
    ObjectLayerPairFilterTable pairs{layer_count};
    std::unique_ptr<ObjectVsBroadPhaseLayerFilterTable> filter;
    TempAllocatorImpl scratch{64U << 20};
    JobSystemSingleThreaded jobs{cMaxPhysicsJobs};
    PhysicsSystem world;
    Ref<Shape> shapes[BODY_KINDS] = {new BoxShape(Vec3::sReplicate(BODY_RADIUS)), new SphereShape(BODY_RADIUS),
                                     new CapsuleShape(BODY_RADIUS, BODY_RADIUS)};
    Array<BodyID> bodies;
    Vec3 normal;
};

std::unique_ptr<Level> level;

Vec3 vec(const float *v)
{
    return Vec3(v[0], v[1], v[2]);
}

void open_level(uint32_t most_bodies)
{
    RegisterDefaultAllocator();
    Factory::sInstance = new Factory;
    RegisterTypes();
    level = std::make_unique<Level>();
    level->trees.MapObjectToBroadPhaseLayer(still, BroadPhaseLayer(still));
    level->trees.MapObjectToBroadPhaseLayer(moving, BroadPhaseLayer(moving));
    level->pairs.EnableCollision(moving, still);
    level->pairs.EnableCollision(moving, moving);
    level->filter =
        std::make_unique<ObjectVsBroadPhaseLayerFilterTable>(level->trees, layer_count, level->pairs, layer_count);
    // Jolt clears its pair and contact tables every step, so they are no larger than the awake bodies need.
    level->world.Init(most_bodies, 0, 2048, 2048, level->trees, *level->filter, level->pairs);
}

void close_level()
{
    level.reset();
    UnregisterTypes();
    delete Factory::sInstance;
}

void add_terrain(const terrain *ground)
{
    const auto *points = reinterpret_cast<const Float3 *>(ground->vertices);
    IndexedTriangleList triangles;
    triangles.reserve(ground->triangle_count);
    for (const uint32_t *t = ground->indices; triangles.size() < ground->triangle_count; t += 3) {
        triangles.emplace_back(t[0], t[1], t[2], 0);
    }
    const MeshShapeSettings mesh(VertexList(points, points + ground->vertex_count), std::move(triangles));
    const BodyCreationSettings body(mesh.Create().Get(), Vec3::sZero(), Quat::sIdentity(), EMotionType::Static, still);
    level->world.GetBodyInterfaceNoLock().CreateAndAddBody(body, EActivation::DontActivate);
}

void add_bodies(const placement *bodies, uint32_t count)
{
    BodyInterface &api = level->world.GetBodyInterfaceNoLock();
    Array<BodyID> awake;
    for (const placement *p = bodies; p < bodies + count; ++p) {
        const Quat rotation(p->rotation[0], p->rotation[1], p->rotation[2], p->rotation[3]);
        BodyCreationSettings body(level->shapes[p->kind], vec(p->position), rotation, EMotionType::Dynamic, moving);
        body.mAllowSleeping = p->asleep;
        level->bodies.push_back(api.CreateBody(body)->GetID());
        if (!p->asleep) {
            awake.push_back(level->bodies.back());
        }
    }
    BodyID *added = level->bodies.end() - count;
    api.AddBodiesFinalize(added, int(count), api.AddBodiesPrepare(added, int(count)), EActivation::DontActivate);
    api.ActivateBodies(awake.data(), int(awake.size()));
}

void remove_bodies()
{
    BodyInterface &api = level->world.GetBodyInterfaceNoLock();
    api.RemoveBodies(level->bodies.data(), int(level->bodies.size()));
    api.DestroyBodies(level->bodies.data(), int(level->bodies.size()));
    level->bodies.clear();
}

void optimize()
{
    level->world.OptimizeBroadPhase();
}

void step()
{
    if (level->world.Update(1.0F / 60, 1, &level->scratch, &level->jobs) != EPhysicsUpdateError::None) {
        std::abort();
    }
}

void cast_rays(const path *paths, uint32_t count, float *fractions)
{
    for (uint32_t i = 0; i < count; ++i) {
        const RRayCast ray(vec(paths[i].origin), vec(paths[i].travel));
        RayCastResult hit;
        fractions[i] = 1;
        if (level->world.GetNarrowPhaseQueryNoLock().CastRay(ray, hit)) {
            const Body *body = level->world.GetBodyLockInterfaceNoLock().TryGetBody(hit.mBodyID);
            level->normal = body->GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, ray.GetPointOnRay(hit.mFraction));
            fractions[i] = hit.mFraction;
        }
    }
}

void cast_capsules(const path *paths, uint32_t count, float *fractions)
{
    const Ref<Shape> capsule = new CapsuleShape(CAST_HALF_HEIGHT, CAST_RADIUS);
    for (uint32_t i = 0; i < count; ++i) {
        const Vec3 origin = vec(paths[i].origin);
        const RShapeCast cast(capsule, Vec3::sOne(), Mat44::sTranslation(origin), vec(paths[i].travel));
        ClosestHitCollisionCollector<CastShapeCollector> nearest;
        level->world.GetNarrowPhaseQueryNoLock().CastShape(cast, ShapeCastSettings(), origin, nearest);
        fractions[i] = nearest.HadHit() ? nearest.mHit.mFraction : 1;
    }
}

} // namespace

const engine jolt_engine = {"jolt",        open_level, close_level, add_terrain, add_bodies,
                            remove_bodies, optimize,   step,        cast_rays,   cast_capsules};
