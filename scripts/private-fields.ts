// A game's minifier must keep every property name, so the build shortens those that no game can see.
import { minifySync } from 'vite';

/**
 * None may be public, a component's field, or a name that another library reads. Leaving one out only costs bytes. The
 * order deals out the short names, and this one was found to compress well, so add new ones at the end.
 */
export const PRIVATE_FIELDS = `
  links minZ hasMotion rank low cylinders lastMove internal setMove flatX order grid isCharacter sideBits
  isActiveStale hover census hasLeeway colliders faceUp lentStrength cached moveY knee getOut rememberPoses
  sweepLastFace board jumpToTargets activeBuffer lastContact isStillCrushed wakeUnsupported noteMoves cachedLevel ask
  carrier motors found maxZ listed shoveRounds excess minY spread minX maxX maxY revision walkerRoster inset
  floorsHigh spineY listedRevision wallsLow squared solidRoster ids total hasLinks firstLink findOverlap isOutrunning
  flatZ words refresh addRides onFace vicinity hasPassedSolid cellsPerMetre isGridPartial walkers triggers closing
  setTrail leeway linksEnd isStill isInGrid maxRise minUp known widest isGrounded isCaughtByLift list heads isSliding
  scope whole snap solidCode travelled pieces memo levelStamp boxes isMarked high triggerRoster isActive floats
  component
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
