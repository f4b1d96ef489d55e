// A game's minifier must keep every property name, so the build shortens those that no game can see.
import { minifySync } from 'vite';

/**
 * Each short name, and the fields that get it. None may be public, a component's field, or a name that another library
 * reads. Those that share a name must never meet in one class or function, which a test checks. Leaving a field out only
 * costs bytes. This choice was found to compress well.
 */
const FIELDS_BY_NAME = `
  e=ask,cylinders,hover,links,listed,setTrail,squared,wallsLow t=flatX,heads,internal,revision,spineY,walkers
  n=component,excess,faceUp,hasMotion,isCharacter,isStill,rank,sideBits,words
  r=cellsPerMetre,flatZ,isActive,maxRise,moveY i=board,isInGrid,low,travelled,whole
  a=cached,hasLeeway,lastMove,maxZ,spread,wakeUnsupported o=known s=firstLink,found,minUp,rememberPoses
  c=isActiveStale,isGrounded,onFace l=colliders,isStillCrushed d=lastContact,list f=isCaughtByLift
  m=hasPassedSolid,minY,sweepLastFace h=listedRevision,maxY,motors g=solidRoster w=activeBuffer M=setMove et=isMarked
  en=levelStamp,widest ei=scope te=order tr=grid ta=vicinity ne=snap no=closing ri=leeway ra=knee,lentStrength
  it=floats,hasLinks,isSliding ii=high,isGridPartial ia=triggers ae=memo,minX an=addRides,linksEnd,minZ
  ai=jumpToTargets,maxX aa=shoveRounds oe=carrier ot=cachedLevel oo=solidCode st=refresh sr=isOutrunning,noteMoves
  co=census,ids,total lt=boxes,getOut ft=findOverlap mr=floorsHigh mo=inset hi=walkerRoster ho=pieces gr=triggerRoster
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
