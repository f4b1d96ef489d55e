// A game's minifier must keep every property name, so the build shortens those that no game can see.
import { minifySync } from 'vite';

/** None may be public, a component's field, or a name that another library reads. Leaving one out only costs bytes. */
export const PRIVATE_FIELDS = `
  rank low high minUp isGrounded widest known onFace setMove solidCode maxRise isCharacter colliders isActive moveY
  knee firstLink leeway excess cylinders listed hasLinks isActiveStale isSliding lentStrength squared linksEnd flatX
  flatZ travelled revision hasMotion spineY isStill closing shoveRounds wallsLow floorsHigh listedRevision census memo
  faceUp floats words hasPassedSolid sideBits lastContact cachedLevel noteMoves carrier hasLeeway cellsPerMetre heads
  isGridPartial isInGrid levelStamp lastMove rememberPoses findOverlap jumpToTargets addRides isStillCrushed getOut
  isOutrunning isCaughtByLift setTrail activeBuffer vicinity answers isOrdered pieces walkers hover snap ids
  list found order total inset spread whole cached insert scope board ask refresh
`
  .trim()
  .split(/\s+/);

/** Without x, y and z, which the same records have. */
const LETTERS = 'etnriaoscludfpmhgvbwkjqABCDEFGHIJKLMNOPQRSTUVWXYZ';
const shorten = (index: number): string => (index < LETTERS.length ? '' : '$') + LETTERS[index % LETTERS.length];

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
        cache: Object.fromEntries(PRIVATE_FIELDS.map((field, index) => [field, shorten(index)])),
      },
      codegen: { removeWhitespace: false, comments: true },
      sourcemap: true,
    });
  },
} as const;
