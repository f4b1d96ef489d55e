// A game's minifier must keep every property name, so the build shortens those that no game can see.
import { minifySync } from 'vite';

/**
 * None may be public, a component's field, or a name that another library reads. Leaving one out only costs bytes. The
 * order deals out the short names, and this one was found to compress well, so add new ones at the end.
 */
export const PRIVATE_FIELDS = `
  internal minX onFace maxRise low solidCode lastMove cylinders setMove known grid firstLink flatX colliders moveY
  maxY found memo isActiveStale rank heads words snap scope triggers isActive sideBits levelStamp isMarked lastContact
  shoveRounds hasLinks motors isOutrunning cachedLevel isStill walkers isGridPartial links minZ maxZ carrier component
  cached minY rememberPoses linksEnd list noteMoves revision isCaughtByLift listedRevision maxX floorsHigh setTrail
  spread inset cellsPerMetre total order findOverlap walkerRoster spineY flatZ widest triggerRoster isCharacter
  activeBuffer lentStrength hasMotion solidRoster vicinity wallsLow ids faceUp closing excess knee isGrounded hover
  leeway minUp board listed jumpToTargets isStillCrushed isSliding isInGrid getOut refresh ask pieces hasPassedSolid
  addRides travelled floats boxes hasLeeway whole high census squared sweepLastFace wakeUnsupported
`
  .trim()
  .split(/\s+/);

/** A minifier's favourite letters, which compress best, less the x, y and z that the same records have. */
const LETTERS = [...'etnriaoscludfpmhgvb'];
const SHORT_NAMES = ['', ...LETTERS].flatMap((first) => LETTERS.map((second) => first + second));

export const shortFields = {
  name: 'short-fields',
  renderChunk(code: string, { name, fileName }: { name: string; fileName: string }) {
    if (!['core', 'debug', 'navigation'].includes(name)) return null;
    return minifySync(fileName, code, {
      compress: false,
      mangle: false,
      mangleProps: {
        include: new RegExp(`^(${PRIVATE_FIELDS.join('|')})$`),
        // Given, so that all chunks agree.
        cache: Object.fromEntries(PRIVATE_FIELDS.map((field, index) => [field, SHORT_NAMES[index]])),
      },
      codegen: { removeWhitespace: false, comments: true },
      sourcemap: true,
    });
  },
} as const;
