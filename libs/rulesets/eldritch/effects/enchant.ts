import { Character } from '../characters/character.js';
import { afflict, endCondition, type Affliction } from '../conditions/afflict.js';
import type { Cure } from '../conditions/condition.js';
import { WOUND_CURES, type ConditionKind } from '../conditions/natures.js';
import type { Penalties } from '../conditions/penalties.js';
import type {
  Condition as Described,
  ConditionName,
  Modifiers,
  Remedy,
} from '../spells/descriptions/index.js';
import { causeOf, secondsOf, whileItLasts, type Casting } from './casting.js';
import { saveOf } from './reach.js';

export function kindOfCondition(name: ConditionName): ConditionKind {
  return name === 'lycanthropy' ? 'lycanthropic' : name;
}

export function penaltiesFrom({ attack, save, ...alike }: Modifiers): Penalties {
  return { ...alike, ...(attack && { attacks: attack }), ...(save && { saves: save }) };
}

/** Harm is no spell, and which rituals are enough is the Judge's call. */
export function cureBy(remedies: readonly Remedy[]): Cure {
  return {
    spells: remedies.flatMap((remedy) => {
      if (remedy === 'healing') return [...WOUND_CURES, 'healing-circle'];
      return remedy === 'harm' || remedy === 'ritual-magic' ? [] : remedy;
    }),
  };
}

function cureOf({ endedBy, remedyNeeds }: Described, level: number): Cure {
  const cure = cureBy(endedBy);
  if (remedyNeeds === undefined) return cure;
  if (remedyNeeds === 'contest') return { ...cure, contested: true };
  return { ...cure, casterLevel: remedyNeeds === 'higher-level' ? level + 1 : level };
}

/** A spell cast again takes the place of its last casting, so that its modifiers do not add up. */
export function replaceEarlier(id: string, kind: ConditionKind, { spell, world }: Casting): boolean {
  const earlier = world
    .get(Character, id)
    .conditions?.find((held) => held.kind === kind && held.cause === 'spell' && held.spell === spell.id);
  if (earlier) endCondition(id, earlier, { ending: 'broken', reason: 'cast again' }, world);
  return earlier !== undefined;
}

function timesOf(
  { lasts, saveEvery, takesHold }: Described,
  id: string,
  casting: Casting,
): Partial<Affliction> {
  const { report, world } = casting;
  const { level } = report;
  const every = saveEvery && secondsOf(saveEvery, level, id, world);
  const versus = saveOf(report);
  return {
    ...(lasts === 'spell' && whileItLasts(casting)),
    ...(typeof lasts === 'object' && { duration: secondsOf(lasts, level, id, world) }),
    ...(every && versus && { nextSave: { versus, every, rollAt: world.now + every } }),
    ...(takesHold && {
      takesHold: {
        holdsAt: world.now + secondsOf(takesHold.after, level, id, world),
        cure: cureBy(takesHold.thenEndedBy),
      },
    }),
  };
}

/** What a described condition does to the rolls of one who has it. */
export function burdensOf(described: Described): Partial<Affliction> {
  const { modifiers, castingFailsIn6, restFailsIn6, savesPerHourOfWant } = described;
  return {
    ...(modifiers && { penalties: penaltiesFrom(modifiers) }),
    ...(castingFailsIn6 && { castingFailsIn6 }),
    ...(restFailsIn6 && { restFailsIn6 }),
    ...(savesPerHourOfWant && { savesPerHourOfWant }),
  };
}

/** Lays one of the descriptions' conditions on a sheet. */
export function enchant(described: Described, id: string, casting: Casting): boolean {
  const { name, endedBy, endedByRecasting } = described;
  const { level, option } = casting.report;
  const kind = kindOfCondition(name);
  // Curses differ from one another, and a disease is not begun anew by a second dose.
  const addsUp = kind === 'cursed' || described.takesHold !== undefined;
  if (!addsUp && replaceEarlier(id, kind, casting) && endedByRecasting) return true;
  const affliction: Affliction = {
    kind,
    ...causeOf(casting),
    level,
    cure: cureOf(described, level),
    ...timesOf(described, id, casting),
    ...(option !== null && { note: option }),
    ...(endedBy.includes('harm') && { endsWhen: 'harmed' }),
    ...burdensOf(described),
  };
  afflict(id, affliction, casting.world);
  return true;
}
