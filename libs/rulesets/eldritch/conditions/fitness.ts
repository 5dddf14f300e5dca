import { isJudge, Refusal, refuse, type Caller, type Scene } from '@leyline/kernel';
import { inPlay, type Character } from '../characters/character.js';
import { hinderedBy, type Condition } from './condition.js';
import { NATURES } from './natures.js';

/** What a character is asked to do. The Judge may have a helpless one carried, so `move` asks least. */
export type Exertion = 'move' | 'rest' | 'magic';

function standing({ kind, until }: Condition): string {
  return `${NATURES[kind].told}${until === null ? '' : ` until game time ${until}`}`;
}

/** Why a character cannot be made to do something now, as a code and the words that follow its name. */
export function unfitness(
  character: Character,
  exertion: Exertion,
  caller: Caller,
): { code: string; why: string } | undefined {
  if (exertion === 'move' && isJudge(caller)) return undefined;
  const laidLow = hinderedBy(character, exertion === 'rest' ? 'suspended' : 'helpless');
  if (laidLow)
    return { code: laidLow.kind === 'dead' ? 'dead' : 'incapacitated', why: `is ${standing(laidLow)}` };
  const { hitPoints = 1 } = character;
  if (hitPoints <= 0 && exertion !== 'rest') return { code: 'incapacitated', why: 'has no hit points left' };
  const unruly = !isJudge(caller) && hinderedBy(character, 'unruly');
  if (unruly) return { code: 'forbidden', why: `is ${standing(unruly)} and the Judge’s to command` };
  const muted = exertion === 'magic' && hinderedBy(character, 'no-magic');
  return muted ? { code: 'cannot-work-magic', why: `is ${standing(muted)}` } : undefined;
}

/** The character who acts, if it is in play, able to, and the caller's to command. */
export function fitTo(exertion: Exertion, id: string, world: Scene): Character | Refusal {
  const character = inPlay(id, world);
  if (character instanceof Refusal) return character;
  const unfit = unfitness(character, exertion, world.caller);
  if (!unfit) return character;
  return refuse(
    unfit.code,
    `${character.name} ${unfit.why}. Time, healing or the Judge’s CureCondition may end that.`,
  );
}
