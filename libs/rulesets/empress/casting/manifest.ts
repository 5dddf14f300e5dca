import { idOf, objectShowing, oneOf, type Refusal, type Scene } from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { D20, makeThrow, type Challenge } from '../characters/throws.js';
import { AFTERMATH_DICE } from '../effects/aftermath.js';
import { isUnder } from '../effects/effect.js';
import { hasTrait } from '../marks/mark.js';
import { diceCount } from '../spells/measure.js';
import { Parameters } from '../spells/spell.js';
import { workingOf } from '../workings/index.js';
import { FATES, laySpell, strike, type Fate, type Wrought } from '../workings/working.js';
import { checkChoices, checkTargets, LARGEST_SEANCE, type Casting } from './aim.js';
import { Findings, SpellCast, SpellFizzled } from './events.js';

const REJECTION_DC = 20;

/** The dice of a spell as it takes effect, freshly cast or out of a focus. */
export const SPELL_DICE = {
  effect: 100,
  resist: D20,
  reject: D20,
  cure: D20,
  banish: D20,
  gate: D20,
  astray: 6,
  astrayDetail: 100,
  seance: LARGEST_SEANCE + 1,
  ...AFTERMATH_DICE,
};

export const Manifestation = objectShowing(['parameters', 'rolled', 'banished', 'astray'], {
  parameters: Type.Optional(Parameters),
  ...Type.Partial(Findings).properties,
  fates: Type.Array(Type.Object({ character: idOf(Character), fate: oneOf(FATES) })),
  falseAnswer: Type.Integer({ description: 'Which answer of a seance lies; 0 if none does' }),
});
type Manifestation = Static<typeof Manifestation>;

export function checkCasting(casting: Casting, world: Scene): Refusal | undefined {
  const working = workingOf(casting.spell);
  return (
    checkChoices(casting, working.takes ?? []) ??
    checkTargets(casting, world) ??
    working.check?.(casting, world)
  );
}

/** The throw by which a target escapes a spell, if it has one. */
export function defenceOf(
  target: Character,
  casting: Casting,
): (Challenge & { purpose: 'resist' | 'reject' }) | undefined {
  const { spell, caster, unwilling, saveDc } = casting;
  if (target.id === caster || spell.sustained) return undefined;
  const hostile = spell.aim === 'foe';
  if ((hostile || unwilling) && spell.save) return { purpose: 'resist', ability: spell.save, dc: saveDc };
  return !hostile && hasTrait(target, 'rejects-spells')
    ? { purpose: 'reject', ability: 'spirit', dc: REJECTION_DC }
    : undefined;
}

function touch(id: string, wrought: Wrought, world: Scene): Fate {
  const target = world.get(Character, id);
  if (target.retired) return 'unaffected';
  const defence = defenceOf(target, wrought);
  if (defence && makeThrow(id, defence.purpose, defence, world).passed) return 'resisted';
  const working = workingOf(wrought.spell);
  if (working.touch) return working.touch(world.get(Character, id), wrought, world);
  strike(id, wrought, world);
  if (!wrought.spell.sustained) laySpell(id, wrought, working.effect?.(wrought, id, world), world);
  return 'affected';
}

export function manifest(casting: Casting, world: Scene): Manifestation & { outcome: 'cast' | 'countered' } {
  const { caster, spell, power, saveDc, targets, parameters } = casting;
  if (isUnder(world.get(Character, caster), 'counterspell')) {
    world.record(Character, caster, SpellFizzled({ spell: spell.id, outcome: 'countered' }));
    return { outcome: 'countered' };
  }
  const working = workingOf(spell);
  const found = working.find?.(casting, world);
  const totals = Object.entries(spell.rolled).map(
    ([name, dice]) =>
      [name, world.rollTotal(Character, caster, 'effect', diceCount(dice, casting), dice.sides)] as const,
  );
  const findings: Findings = {
    ...found,
    rolled: { ...Object.fromEntries(totals), ...working.roll?.(casting, world) },
  };
  world.record(
    Character,
    caster,
    SpellCast({ spell: spell.id, power, saveDc, targets, parameters, ...findings }),
  );

  const wrought = { ...casting, ...findings, casting: world.versionOf(Character, caster) };
  if (spell.sustained || working.sharedByCaster)
    laySpell(caster, wrought, working.effect?.(wrought, caster, world), world);
  const fates = targets.map((character) => ({ character, fate: touch(character, wrought, world) }));
  return { outcome: 'cast', parameters, ...findings, fates, ...working.secret?.(casting, world) };
}
