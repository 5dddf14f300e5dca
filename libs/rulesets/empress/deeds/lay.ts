import {
  counted,
  ownValue,
  pickFields,
  refuse,
  ROUND,
  wordKey,
  type Refusal,
  type RuleContext,
} from '@leyline/kernel/public';
import { countAt, diceFor, hooksOf, effectFrom, shifts, type Hook } from '@leyline/mechanics';
import { ABILITIES, type Changes } from '../abilities.js';
import { bear } from '../effects/effects.js';
import { recurrencesOf } from '../hazards/recurrence.js';
import { Character } from '../sheet/character.js';
import { SpellEffect, spellsOn } from '../sheet/effect.js';
import { rollName, type DeedOf } from '../spells/deeds.js';
import { inSeconds, scaleOf } from '../spells/measure.js';
import type { Casting } from './aim.js';
import type { DeedRule, WorkedSpell } from './rule.js';

/** Of one spell and one caster, so that no one can crowd out another's. */
const MOST_STACKED = 20;
const MOST_STOWED = 100;

type Terms = Omit<DeedOf<'lay'>, 'kind'>;

function checkRoom({ stacks, most }: Terms, bearer: Character, casting: Casting): Refusal | undefined {
  const { caster, spell } = casting;
  const borne = spellsOn(bearer).filter((each) => each.spell === spell.id && each.caster === caster).length;
  const limit = most === undefined ? MOST_STACKED : Math.min(MOST_STOWED, countAt(most, scaleOf(casting)));
  if (!stacks || borne < limit) return undefined;
  return refuse(
    most === undefined ? 'limit-reached' : 'pockets-full',
    `${bearer.name} bears ${counted(borne, 'casting')} of ${spell.name}, which is all that this caster can lay. End one first.`,
  ).pointingTo('EndEffect');
}

/** What the hooks add to abilities, which a sheet also shows as `changes`. */
function changesBy(hooks: readonly Hook[] = []): Changes | undefined {
  const shifted = hooksOf([{ source: '', hooks }], 'score').map(([hook]) => hook);
  const changes = ABILITIES.flatMap((ability) => {
    const sum = shifted.reduce((total, { score, add = 0 }) => total + (score === ability ? add : 0), 0);
    return sum === 0 ? [] : [[ability, sum] as const];
  });
  return changes.length > 0 ? Object.fromEntries(changes) : undefined;
}

/** Puts a spell on the sheet. Unless its terms or its duration give a time, it stays until something ends it. */
export function lay(
  bearer: string,
  terms: Terms,
  worked: WorkedSpell,
  world: RuleContext,
  details: Partial<SpellEffect> = {},
): boolean {
  if (checkRoom(terms, world.get(Character, bearer), worked)) return false;
  const { spell, caster, casting, level, power, saveDc, parameters, choices, rolled } = worked;
  const { dice, keeps, stacks, firm, voluntary, lasting = spell.duration.unit === 'indefinite' } = terms;
  const seconds = dice
    ? (ownValue(rolled, rollName({ ...terms, kind: 'lay' })) ?? 0) * ROUND
    : inSeconds(parameters.duration);
  const roll = diceFor(Character, bearer, 'effect', world);
  const nature = effectFrom(terms, { scale: scaleOf(worked), roll, seconds }, world);

  const liesInWait = keeps === 'condition' && choices.condition !== undefined;
  const course = [...(nature.course ?? []), ...(liesInWait ? [] : recurrencesOf(spell, world.now))];
  const later = [nature.course, nature.onBegin, nature.onExpiry, nature.onEnd].some(Boolean);
  const needsPower = later || spell.hazards.some(({ damage }) => damage?.per === 'power');
  const extras: Partial<SpellEffect> = pickFields(SpellEffect, {
    power: bearer === caster || needsPower ? power : undefined,
    course: course.length > 0 ? course : undefined,
    changes: changesBy(nature.hooks),
    // What a caster sustains holds others only while the caster bears it.
    caught: spell.sustained && bearer !== caster && !lasting ? 1 : undefined,
    note: keeps && choices[keeps],
    stacks,
    firm,
    voluntary,
    ...details,
  });
  bear(
    bearer,
    {
      spell: spell.id,
      caster,
      casting,
      castAt: world.now,
      casterLevel: level,
      saveDc,
      lasting,
      ...nature,
      ...extras,
    },
    world,
  );
  return true;
}

export const LAY: DeedRule<DeedOf<'lay'>> = {
  takes: ({ keeps }) => (keeps ? [keeps] : []),
  check: (deed, casting, world) =>
    (deed.on === 'caster' ? [casting.caster] : casting.targets)
      .filter((id) => world.knows(Character, id))
      .map((id) => checkRoom(deed, world.get(Character, id), casting))
      .find((refusal) => refusal !== undefined),
  apply: (deed, { character }, worked, world) => lay(character, deed, worked, world),
};

export const TRANSFORM: DeedRule<DeedOf<'transform'>> = {
  takes: () => ['toughness', 'dexterity'],
  apply(_, { character }, worked, world) {
    const hooks = (['toughness', 'dexterity'] as const).flatMap((score): Hook[] => {
      const becomes = worked.choices[score];
      return becomes === undefined ? [] : [{ kind: 'score', score, becomes }];
    });
    return lay(character, hooks.length > 0 ? { hooks } : {}, worked, world);
  },
};

export const LEND_SKILL: DeedRule<DeedOf<'lend-skill'>> = {
  takes: () => ['skill', 'adept'],
  apply(_, { character }, worked, world) {
    const { skill, adept } = worked.choices;
    const terms = wordKey(skill ?? '') === 'cantrips' ? { hooks: [shifts('cantrips', 1)] } : {};
    return lay(character, terms, worked, world, { skill, note: adept });
  },
};

export const GATHER: DeedRule<DeedOf<'gather'>> = {
  apply: (_, { character }, worked, world) =>
    lay(character, {}, worked, world, { company: worked.targets.filter((id) => id !== character) }),
};
