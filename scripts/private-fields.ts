// A game's minifier must keep every property name, so the build shortens those that no game can see.
import { minifySync } from 'vite';

/**
 * The most used come first. None may be public, a component's field, or a name that another library reads. Leaving one
 * out only costs bytes.
 */
export const PRIVATE_FIELDS = `
  internal low high rank links minUp known widest isGrounded moveY setMove onFace isActive solidCode list cylinders
  colliders firstLink ids grid maxRise isCharacter knee snap excess flatX flatZ floats words leeway memo minX minZ maxX
  maxZ hasLinks isSliding lentStrength travelled hover scope listed isActiveStale squared linksEnd sideBits isInGrid
  levelStamp vicinity minY maxY revision hasMotion spineY isStill closing shoveRounds census cellsPerMetre heads
  lastMove order total inset spread cached wallsLow floorsHigh listedRevision faceUp hasPassedSolid lastContact
  cachedLevel hasLeeway isGridPartial activeBuffer isMarked found whole noteMoves carrier boxes ask rememberPoses
  findOverlap jumpToTargets addRides isStillCrushed getOut isOutrunning isCaughtByLift setTrail pieces walkers board
  refresh triggers component motors solidRoster walkerRoster triggerRoster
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
