// CharacterVirtual. Only the multithreaded build has SIMD, so it is that one, with no workers. Characters meet through
// inner bodies in the broad phase: the alternative, a plain list, takes quadratic time.
import loadJolt from 'jolt-physics/wasm-multithread';
import { GRAVITY, MAX_SLOPE, SKIN, STEP_HEIGHT, shareShapes } from './index.js';

const Jolt = await loadJolt();
const Layer = { Level: 0, Character: 1 };
const LAYERS = 2;

/** Its heap is fixed at 128 MB, which a build of a million triangles overflows. */
export const MOST_TRIANGLES = 300_000;

export function buildLevel({ positions, indices }) {
  const settings = new Jolt.MeshShapeSettings();
  const { mTriangleVertices: vertices, mIndexedTriangles: triangles } = settings;
  const vertex = new Jolt.Float3(0, 0, 0);
  vertices.reserve(positions.length / 3);
  for (let at = 0; at < positions.length; at += 3) {
    vertex.x = positions[at];
    vertex.y = positions[at + 1];
    vertex.z = positions[at + 2];
    vertices.push_back(vertex);
  }
  const triangle = new Jolt.IndexedTriangle(0, 0, 0, 0);
  triangles.reserve(indices.length / 3);
  for (let at = 0; at < indices.length; at += 3) {
    for (let corner = 0; corner < 3; corner++) triangle.set_mIdx(corner, indices[at + corner]);
    triangles.push_back(triangle);
  }
  settings.Sanitize();
  const result = settings.Create();
  if (result.HasError()) throw new Error(result.GetError().c_str());
  const shape = result.Get();
  shape.AddRef();
  result.Clear();
  for (const spent of [settings, vertex, triangle]) Jolt.destroy(spent);
  return shape;
}

export const freeLevel = (shape) => shape.Release();

function createEngine(count) {
  const pairs = new Jolt.ObjectLayerPairFilterTable(LAYERS);
  const broadPhase = new Jolt.BroadPhaseLayerInterfaceTable(LAYERS, LAYERS);
  for (const layer of Object.values(Layer)) {
    pairs.EnableCollision(Layer.Character, layer);
    broadPhase.MapObjectToBroadPhaseLayer(layer, new Jolt.BroadPhaseLayer(layer));
  }
  return new Jolt.JoltInterface(
    Object.assign(new Jolt.JoltSettings(), {
      mMaxBodies: Math.max(1024, 2 * count),
      mMaxWorkerThreads: 0,
      mObjectLayerPairFilter: pairs,
      mBroadPhaseLayerInterface: broadPhase,
      mObjectVsBroadPhaseLayerFilter: new Jolt.ObjectVsBroadPhaseLayerFilterTable(broadPhase, LAYERS, pairs, LAYERS),
    }),
  );
}

const shapeOf = shareShapes((radius, halfSpine) => {
  const capsule = new Jolt.CapsuleShape(halfSpine, radius);
  capsule.AddRef();
  return { capsule, lowerCap: new Jolt.Plane(new Jolt.Vec3(0, 1, 0), halfSpine) };
});

export function createCrowd(level, { count }) {
  const engine = createEngine(count);
  const system = engine.GetPhysicsSystem();
  const upright = new Jolt.Quat(0, 0, 0, 1);
  const centre = new Jolt.RVec3(0, 0, 0);
  const ground = new Jolt.BodyCreationSettings(level, centre, upright, Jolt.EMotionType_Static, Layer.Level);
  system.GetBodyInterface().CreateAndAddBody(ground, Jolt.EActivation_DontActivate);

  const stepping = new Jolt.ExtendedUpdateSettings();
  stepping.mWalkStairsStepUp.Set(0, STEP_HEIGHT, 0);
  stepping.mStickToFloorStepDown.Set(0, -STEP_HEIGHT, 0);
  const broadPhases = new Jolt.DefaultBroadPhaseLayerFilter(engine.GetObjectVsBroadPhaseLayerFilter(), Layer.Character);
  const layers = new Jolt.DefaultObjectLayerFilter(engine.GetObjectLayerPairFilter(), Layer.Character);
  const [bodies, shapes, allocator] = [new Jolt.BodyFilter(), new Jolt.ShapeFilter(), engine.GetTempAllocator()];
  const [gravity, velocity] = [new Jolt.Vec3(0, -GRAVITY, 0), new Jolt.Vec3(0, 0, 0)];
  const onGround = Jolt.EGroundState_OnGround;
  const characters = [];
  const [halfHeights, rising] = [new Float64Array(count), new Float64Array(count)];

  return {
    add(slot, body) {
      const { capsule, lowerCap } = shapeOf(body);
      // Settings carry the character's id, so they cannot be shared.
      const settings = Object.assign(new Jolt.CharacterVirtualSettings(), {
        mShape: capsule,
        mInnerBodyShape: capsule,
        mInnerBodyLayer: Layer.Character,
        mSupportingVolume: lowerCap,
        mMaxSlopeAngle: MAX_SLOPE,
        mCharacterPadding: SKIN,
      });
      halfHeights[slot] = body.height / 2;
      rising[slot] = 0;
      centre.Set(body.x, body.y + halfHeights[slot], body.z);
      characters[slot] = new Jolt.CharacterVirtual(settings, centre, upright, system);
      Jolt.destroy(settings);
    },
    remove: (slot) => Jolt.destroy(characters[slot]),
    prepare: () => system.OptimizeBroadPhase(),
    step(velocities, dt) {
      for (let slot = 0; slot < count; slot++) {
        const character = characters[slot];
        if (character.GetGroundState() === onGround) rising[slot] = 0;
        rising[slot] -= GRAVITY * dt;
        velocity.Set(velocities[2 * slot], rising[slot], velocities[2 * slot + 1]);
        character.SetLinearVelocity(velocity);
        character.ExtendedUpdate(dt, gravity, stepping, broadPhases, layers, bodies, shapes, allocator);
      }
      // Without a step, the broad phase only ever grows looser.
      engine.Step(dt, 1);
    },
    read(soles) {
      for (let slot = 0; slot < count; slot++) {
        const position = characters[slot].GetPosition();
        soles[3 * slot] = position.GetX();
        soles[3 * slot + 1] = position.GetY() - halfHeights[slot];
        soles[3 * slot + 2] = position.GetZ();
      }
    },
  };
}
