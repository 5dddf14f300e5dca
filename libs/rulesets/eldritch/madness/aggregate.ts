import { DAY, HOUR, on, streamOf, type Aggregate, type RuleContext } from '@leyline/kernel/public';
import { Character } from '../characters/character.js';
import { disruptByFailedSave } from '../characters/disruption.js';
import { effectFor } from '../conditions/afflict.js';
import { shownAs } from '../conditions/condition.js';
import { fromBlank } from '../from-blank.js';
import { Madness, MadnessAverted, MadnessForeseen, MadnessStruck } from './events.js';
import { dailySave, foresee, madnessTags, rerollMadness } from './forecast.js';

function strike({ id, saves, hours }: Madness, world: RuleContext): void {
  const bout = effectFor(id, { condition: 'mad', cause: 'madness', duration: hours * HOUR }, world);
  world.record(Character, id, MadnessStruck({ saves: [...saves], hours, condition: shownAs(bout) }));
  const target = dailySave(world.get(Character, id), world.rules);
  if (target === null) world.record(Madness, id, MadnessAverted({ character: id }));
  else foresee(id, target, [], world.now + DAY, world);
  disruptByFailedSave(id, world);
}

const calm = (id: string): Madness => ({ id, saves: [], hours: 0 });

export const madnessAggregate: Aggregate<Madness> = {
  kind: Madness,
  audience: { readers: 'judge' },
  reducers: fromBlank(calm, [
    on(MadnessForeseen, ({ id }: Madness, { saves, hours }) => ({ id, saves, hours })),
    on(MadnessAverted, ({ id }: Madness) => calm(id)),
  ]),
  timers: [{ kind: 'bout', due: ({ saves }) => saves.at(-1)?.thrownAt ?? null, fire: strike }],
  tags: madnessTags,
  changedBy: ({ id }) => [streamOf(Character, id)],
  reroll: rerollMadness,
};
