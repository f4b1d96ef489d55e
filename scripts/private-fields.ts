// A game's minifier must keep every property name, so the build shortens those that no game can see.
import { minifySync } from 'vite';

/**
 * Each short name, and the fields that get it. None may be public, a component's field, or a name that another library
 * reads. Those that share a name must never meet in one class or function, which a test checks. Leaving a field out only
 * costs bytes. This choice was found to compress well.
 */
const FIELDS_BY_NAME = `
  u=addRides,cached,faceUp,maxZ,noteMoves,order,setMove e=activeBuffer,ids,leeway,listed,low,wakeUnsupported rt=hover
  r=ask,cellsPerMetre,flatX,isActive,knee,words ee=filed,high,inset,scope,spread,triggers en=carrier,levelStamp,total
  s=firstLink,list,minZ,rememberPoses,revision,setTrail n=boxes,colliders,flatZ,getOut,whole c=hasLeeway,lastMove,maxX
  i=excess,isCharacter,presence,rank,sideBits st=census,component,minX,refresh d=found,memo,moveY,sweepLastFace
  l=hasPassedSolid,isGridPartial,isOutrunning,maxY t=heads,internal,onFace,walkers a=cylinders,floats,isMarked et=known
  m=hasLinks,isSliding,wallsLow v=isActiveStale,isGrounded,squared ra=isStillCrushed,minUp,spineY f=board,grid er=links
  _=cachedLevel,travelled tt=closing,pieces co=floorsHigh,widest tn=hasMotion,isStill p=instigator,jumpToTargets
  g=isCaughtByLift,vicinity nt=lentStrength,snap h=linksEnd,listedRevision o=minY,solidRoster ta=findOverlap rr=maxRise
  b=lastContact oe=motors tr=shoveRounds M=solidCode oa=triggerRoster oo=walkerRoster
`;

export const SHORT_NAMES = new Map(
  FIELDS_BY_NAME.trim()
    .split(/\s+/)
    .flatMap((entry) => {
      const [name, ...fields] = entry.split(/[=,]/);
      return fields.map((field) => [field, name] as const);
    }),
);

export const shortFields = {
  name: 'short-fields',
  renderChunk(code: string, { name, fileName }: { name: string; fileName: string }) {
    if (!['core', 'debug', 'navigation'].includes(name)) return null;
    const result = minifySync(fileName, code, {
      compress: false,
      mangle: false,
      mangleProps: {
        include: new RegExp(`^(${[...SHORT_NAMES.keys()].join('|')})$`),
        // Given, so that all chunks agree.
        cache: Object.fromEntries(SHORT_NAMES),
      },
      codegen: { removeWhitespace: false, comments: true },
      sourcemap: true,
    });
    if (result.errors.length > 0) throw new Error(`${fileName}: ${result.errors[0].message}`);
    return result;
  },
} as const;
