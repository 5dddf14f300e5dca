import { refuse, type Refusal, type Scene } from '@leyline/kernel';
import { Character } from '../characters/character.js';
import { conditionOf, type Effect } from '../characters/effect.js';
import { afflict } from '../conditions/afflict.js';
import { changeCorruption } from '../corruption/corruption.js';
import { liftWeakness } from '../corruption/remove-weakness.js';
import { causeOf, changeIn, secondsOf, type Casting, type ChangeOf } from './casting.js';
import { Atoned } from './events.js';

export const ATONEMENT = 'atonement';

export function checkPenitent(penitent: Character, world: Scene): Refusal | undefined {
  const { name, level, atonedAtLevel = -Infinity } = penitent;
  if (conditionOf(penitent, 'atoning')) {
    return refuse('cannot-atone', `${name} is atoning already. Let time pass.`);
  }
  const needed = atonedAtLevel + changeIn(ATONEMENT, 'atone', world).levelsBetween;
  if (level >= needed) return undefined;
  return refuse(
    'cannot-atone',
    `${name} may atone again on reaching level ${needed} with no new corruption.`,
  );
}

export function beginAtonement({ purityPerPoint }: ChangeOf<'atone'>, id: string, casting: Casting): boolean {
  const { report, world } = casting;
  const penitent = world.get(Character, id);
  if (checkPenitent(penitent, world)) return false;
  const { weakness } = casting.plan;
  const sought = {
    relief: report.option === 'weakness' || weakness !== undefined ? 'weakness' : 'alignment',
    ...(weakness !== undefined && { note: weakness }),
  } as const;
  const duration = penitent.corruption * secondsOf(purityPerPoint, report.level, id, world);
  if (duration === 0) completeAtonement(id, sought, world);
  else
    afflict(
      id,
      { condition: 'atoning', ...causeOf(casting), ...sought, endsWhen: ['corrupted'], duration },
      world,
    );
  return true;
}

/** One who has nothing of the kind that was sought to regain is given the other. */
export function completeAtonement(
  id: string,
  { relief, note }: Pick<Effect, 'relief' | 'note'>,
  world: Scene,
): void {
  const change = changeIn(ATONEMENT, 'atone', world);
  const { formerAlignment = null, weaknesses, abilities } = world.get(Character, id);
  const held = Object.keys(weaknesses).sort();
  const shed = (
    held.some((weakness) => weakness === note) ? held.filter((weakness) => weakness === note) : held
  ).slice(0, change.weaknesses);
  const alignment = relief === 'weakness' && shed.length > 0 ? null : formerAlignment;
  world.record(Character, id, Atoned({ alignment }));
  changeCorruption(id, -abilities[change.relief], { cause: 'spell', spell: ATONEMENT }, world);
  if (alignment) return;
  for (const weakness of shed) liftWeakness(world.get(Character, id), weakness, 'atonement', world);
}
