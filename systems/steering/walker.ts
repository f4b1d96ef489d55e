/** Seconds between a walker's decisions. Walkers take turns, so each tick has its share. */
export const DECISION_PERIOD = 0.1;

/** The walker that is deciding where to go. Lengths are in metres. */
class Walker {
  eid = 0;
  x = 0;
  y = 0;
  z = 0;
  radius = 0;
  /** Metres per second at full input. */
  fullSpeed = 0;
  /** Seconds for which the decision will hold. */
  period = 0;
  /** Where it wants to go: a unit direction, how far, and at how many metres per second. */
  headingX = 0;
  headingZ = 0;
  distance = 0;
  speed = 0;
  /** Its goal is a fixed point, so it may come to rest in a crowd round that. */
  canSettle = false;
  /** To the goal, as the crow flies. */
  goalDistance = 0;
  /** How far ahead it minds others, and how many of `nearest` it has found. */
  sight = 0;
  neighbours = 0;
  hasNeighboursInFocus = false;
  /** The decision, in metres per second. */
  velocityX = 0;
  velocityZ = 0;
}

export const walker = new Walker();
