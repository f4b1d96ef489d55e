// A game's minifier must keep every property name, so the build shortens those that no game can see.
import { minifySync } from 'vite';

/**
 * Each short name, and the fields that get it. None may be public, a component's field, or a name that another library
 * reads. Those that share a name must never meet in one class or function, which a test checks. Leaving a field out only
 * costs bytes. This choice was found to compress well.
 */
const FIELDS_BY_NAME = `
  e=addRides,links,listed,noteMoves,scope,setTrail,squared,wallsLow t=flatX,heads,internal,pieces,revision,spineY
  n=excess,faceUp,hasMotion,isCharacter,isStill,rank,sideBits,words r=firstLink,flatZ,hover i=findOverlap,isMarked,low
  a=cached,hasLeeway,lastMove,maxZ,spread,travelled st=known
  s=cellsPerMetre,floorsHigh,isActive,listedRevision,minUp,rememberPoses,whole
  c=isActiveStale,isGrounded,onFace,refresh,widest l=colliders,jumpToTargets d=lastContact,list,maxY
  f=isCaughtByLift,minZ,order u=carrier,solidCode m=hasPassedSolid,minY,sweepLastFace h=found,memo,moveY
  nt=census,component k=board M=setMove b=isOutrunning er=activeBuffer oe=motors
  en=boxes,cylinders,levelStamp,wakeUnsupported oo=walkerRoster oa=triggerRoster o=solidRoster tn=walkers tt=presence
  tr=grid ta=vicinity ti=closing ns=isStillCrushed re=leeway rr=snap ra=knee,lentStrength rt=floats,hasLinks,isSliding
  ii=filed,high an=cachedLevel aa=shoveRounds ae=linksEnd,maxX et=triggers sa=inset,maxRise co=ids,total ss=ask
  p=isGridPartial fe=minX ni=getOut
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
