// A game's minifier must keep every property name, so the build shortens those that no game can see.
import { minifySync } from 'vite';

/**
 * None may be public, a component's field, or a name that another library reads. Leaving one out only costs bytes. The
 * order deals out the short names, and this one was found to compress well, so add new ones at the end.
 */
export const PRIVATE_FIELDS = `
  links minX onFace setMove low rank lastMove internal isActive maxY colliders firstLink hasLeeway cylinders hasLinks
  listedRevision found isActiveStale solidCode ids sideBits cached findOverlap board moveY rememberPoses listed
  jumpToTargets isMarked linksEnd lentStrength addRides isStillCrushed setTrail wakeUnsupported ask cachedLevel
  refresh order minZ noteMoves grid inset minY maxX words isInGrid wallsLow flatX maxZ spineY cellsPerMetre floorsHigh
  revision spread squared vicinity list total isCharacter lastContact triggerRoster excess flatZ snap isGrounded
  isCaughtByLift motors solidRoster walkerRoster sweepLastFace hasMotion faceUp activeBuffer closing getOut memo
  census hasPassedSolid carrier widest minUp shoveRounds hover known knee levelStamp scope walkers component
  isGridPartial maxRise leeway pieces triggers heads floats whole isOutrunning high travelled boxes isSliding isStill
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
    const result = minifySync(fileName, code, {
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
    if (result.errors.length > 0) throw new Error(`${fileName}: ${result.errors[0].message}`);
    return result;
  },
} as const;
