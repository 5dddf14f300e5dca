import { grants, type Step } from '@leyline/mechanics';
import { Character } from '../characters/character.js';
import type { Cure } from '../characters/effect.js';
import type { Later } from '../characters/later.js';
import { afflict, type Affliction } from '../conditions/afflict.js';
import { effects } from '../conditions/effects.js';
import { WOUND_CURES } from '../conditions/natures.js';
import type {
  Condition as Described,
  ConditionName,
  Modifiers,
  Remedy,
} from '../spells/descriptions/index.js';
import type { ConditionKind } from '../words/conditions.js';
import { hooksFor, type Penalties } from '../words/penalties.js';
import { causeOf, secondsOf, whileItLasts, type Casting } from './casting.js';
import { saveOf } from './reach.js';

export function kindOfCondition(name: ConditionName): ConditionKind {
  return name === 'lycanthropy' ? 'lycanthropic' : name;
}

export function penaltiesOf({ attack, save, ...alike }: Modifiers): Penalties {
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
    .effects?.find((held) => held.condition === kind && held.cause === 'spell' && held.spell === spell.id);
  if (earlier) effects.end(id, earlier, { ending: 'broken', reason: 'cast again' }, world);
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
  const course: Step<Later>[] = [];
  if (every && versus) course.push({ at: world.now + every, every, does: [{ kind: 'save', versus }] });
  if (takesHold)
    course.push({
      at: world.now + secondsOf(takesHold.after, level, id, world),
      does: [{ kind: 'take-hold', curedBy: cureBy(takesHold.thenEndedBy).spells }],
    });
  return {
    ...(lasts === 'spell' && whileItLasts(casting)),
    ...(typeof lasts === 'object' && { duration: secondsOf(lasts, level, id, world) }),
    ...(course.length > 0 && { course }),
  };
}

/** What a described condition does to the rolls of one who has it. */
export function burdensOf(described: Described): Partial<Affliction> {
  const { modifiers, castingFailsIn6, restFailsIn6, savesPerHourOfWant } = described;
  const hooks = hooksFor(modifiers && penaltiesOf(modifiers));
  if (castingFailsIn6) hooks.push(grants('garbling', castingFailsIn6));
  if (restFailsIn6) hooks.push(grants('sleepless', restFailsIn6));
  if (savesPerHourOfWant) hooks.push(grants('craving', -savesPerHourOfWant));
  return hooks.length > 0 ? { hooks } : {};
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
    condition: kind,
    ...causeOf(casting),
    level,
    cure: cureOf(described, level),
    ...timesOf(described, id, casting),
    ...(option !== null && { note: option }),
    ...(endedBy.includes('harm') && { endsWhen: ['harmed'] }),
    ...(kind === 'transformed' && casting.report.range?.text === 'self' && { dismissible: true }),
    ...burdensOf(described),
  };
  afflict(id, affliction, casting.world);
  return true;
}
