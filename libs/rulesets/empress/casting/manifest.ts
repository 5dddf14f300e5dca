import { idOf, objectShowing, oneOf, ownValue, type RuleContext } from '@leyline/kernel/public';
import { D20, diceFor, sumOf, type Attempt, type Fate, type Quota } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { LARGEST_SEANCE, type Casting } from '../deeds/aim.js';
import { ruleOf } from '../deeds/magic.js';
import { circumstancesOf, deedsCalledFor, Findings, type WorkedSpell } from '../deeds/rule.js';
import { SEQUEL_DICE } from '../deeds/sequels.js';
import { effects, is, present } from '../effects/effects.js';
import { Character } from '../sheet/character.js';
import { rollName, rollsOf, type Deed } from '../spells/deeds.js';
import { facesOf } from '../spells/measure.js';
import { Parameters, partLeftToJudge } from '../spells/spell.js';
import { SpellCast, SpellFizzled } from './events.js';

/** The dice of a spell as it takes effect, freshly cast or out of a focus. */
export const SPELL_DICE = {
  resist: { title: 'Targets’ saves', sides: D20 },
  reject: { title: 'Save to reject it', sides: D20, rare: true },
  cure: { title: 'Cure throw', sides: D20, rare: true },
  banish: { title: 'Banishing throw', sides: D20, rare: true },
  gate: { title: 'Gate throw', sides: D20, rare: true },
  astray: { title: 'Gate gone astray', sides: 6, count: 1, rare: true },
  astrayDetail: { title: 'Where it strays', sides: 100, rare: true },
  seance: { title: 'False answer', sides: LARGEST_SEANCE + 1, count: 1, rare: true },
  ...SEQUEL_DICE,
};

export const Manifestation = objectShowing(['parameters', 'rolled', 'banished', 'astray'], {
  parameters: Type.Optional(Parameters),
  ...Type.Partial(Findings).properties,
  fates: Type.Array(
    Type.Object({ character: idOf(Character), fate: oneOf(['affected', 'resisted', 'unaffected']) }),
  ),
  falseAnswer: Type.Integer({ description: 'Which answer of a seance lies; 0 if none does' }),
});
type Manifestation = Static<typeof Manifestation>;

/** What came of a casting, up to where it touches anyone. */
export interface Upshot<Outcome extends string> extends Attempt<WorkedSpell> {
  readonly report: Manifestation & { outcome: Outcome; power: number; saveDc: number };
}

export function unmanifested<Outcome extends string>(
  outcome: Outcome,
  { power, saveDc }: Casting,
): Upshot<Outcome> {
  return { casting: null, report: { outcome, power, saveDc } };
}

export function fizzle<Outcome extends 'countered' | 'lost'>(
  outcome: Outcome,
  casting: Casting,
  world: RuleContext,
): Upshot<Outcome> {
  world.record(Character, casting.caster, SpellFizzled({ spell: casting.spell.id, outcome }));
  return unmanifested(outcome, casting);
}

/** Those of the deeds that are called for, in their order, and then the spell's others by name. */
function rollFor(casting: Casting, deeds: readonly Deed[], world: RuleContext): Map<string, number[]> {
  const { spell, caster } = casting;
  const ofDeeds = new Map(rollsOf(spell.effects));
  const others = Object.entries(spell.rolled).filter(([name]) => !ofDeeds.has(name));
  const rolls = [
    ...new Map([...rollsOf(deeds), ...others.toSorted(([one], [other]) => (one < other ? -1 : 1))]),
  ];
  const roll = diceFor(Character, caster, 'effect', world);
  return new Map(rolls.map(([name, dice]) => [name, facesOf(dice, casting, roll, rolls.length)]));
}

function quotaOf(deeds: readonly Deed[], { rolled }: Findings): Quota<Character> | undefined {
  const select = deeds.find((deed) => deed.kind === 'select');
  const sizeOf = (subject: Character) => Math.max(0, present(subject).hitPoints ?? 0);
  return select && { total: ownValue(rolled, rollName(select)) ?? 0, sizeOf, smallestFirst: true };
}

/** The throw of either manner: the caster's own throws and the spell's dice. */
export function manifest(casting: Casting, world: RuleContext): Upshot<'cast' | 'countered'> {
  const { caster, spell, power, saveDc, targets, parameters } = casting;
  if (is(world.get(Character, caster), 'countered')) return fizzle('countered', casting, world);

  const deeds = deedsCalledFor(casting);
  const found = deeds.reduce((all, deed) => ({ ...all, ...ruleOf(deed).find?.(deed, casting, world) }), {});
  const faces = rollFor(casting, deeds, world);
  const totals = [...faces].map(([name, each]) => [name, sumOf({ faces: each, plus: 0 })] as const);
  const findings: Findings = { ...found, rolled: Object.fromEntries(totals) };
  const { highestCasting } = world.get(Character, caster);
  const number = world.newNumber(Character, caster, { series: 'casting', number: highestCasting + 1 });
  world.record(
    Character,
    caster,
    SpellCast({ spell: spell.id, casting: number, power, saveDc, targets, parameters, ...findings }),
  );
  if (spell.aim === 'foe' || targets.some((id) => id !== caster)) effects.endOn(caster, 'meddled', world);

  const secret = deeds
    .map(ruleOf)
    .find((rule) => 'secret' in rule)
    ?.secret?.(casting, world);
  return {
    report: { outcome: 'cast', power, saveDc, parameters, ...findings, ...secret },
    casting: {
      ...casting,
      ...findings,
      casting: number,
      faces,
      spellLevel: spell.level,
      circumstances: circumstancesOf(deeds),
      deeds: spell.effects.filter((deed) => 'apply' in ruleOf(deed)),
      leavesToJudge: partLeftToJudge(spell) !== null,
      subjects: targets,
      quota: quotaOf(deeds, findings),
    },
  };
}

export function reportOf<Outcome extends string>(
  { casting, report }: Upshot<Outcome>,
  fates: readonly Fate[],
): Upshot<Outcome>['report'] {
  const told = fates.map(({ character, saved, affected }) => {
    const unsaved = affected ? 'affected' : 'unaffected';
    return { character, fate: saved ? 'resisted' : unsaved } as const;
  });
  return casting ? { ...report, fates: told } : report;
}
