import type { NewEvent, WorldRules } from '@leyline/kernel/public';
import {
  addsTo,
  bars,
  Effects,
  grants,
  hasTrait,
  isLaid,
  scoreWith,
  type Condition,
  type Influence,
  type LaterDeed,
  type LaidEffectEnding,
} from '@leyline/mechanics';
import { SorceryOptions } from '../options.js';
import { Character, has, isCorrupted, type Borne, type Imposed } from '../sheet/character.js';
import { BASICS } from '../spells/spell.js';
import { SKILLS, WORDS, type ConditionName, type Trait } from '../vocabulary.js';
import { ConditionBegan, ConditionEnded } from './events.js';

const barring = (told: string, code: string) => ({ told, hooks: [bars(['action'], code)] });

const CONDITIONS_BY_NAME: Record<ConditionName, Condition> = {
  dead: barring('dead', 'dead'),
  'needs-treatment': barring('struck down', 'unconscious'),
  unconscious: barring('unconscious until health is back to 0', 'unconscious'),
  'knocked-out': barring('knocked out', 'unconscious'),
  asleep: { ...barring('asleep', 'unconscious'), endsWhen: ['harmed'] },
  stunned: barring('stunned', 'stunned'),
  held: barring('held fast', 'helpless'),
  shaken: { told: 'shaken' },
  addled: { told: 'addled' },
  poisoned: { told: 'poisoned' },
  diseased: { told: 'diseased' },
  cursed: { told: 'cursed' },
};

const WOUNDS = { source: 'wounds', ...barring('out of hit points', 'disabled') };
const STRAIN = {
  source: 'memorized-spells',
  hooks: [addsTo([...SKILLS], -2, { against: ['casting'], unless: ['memorizing'] })],
};

function innate(character: Character, rules: WorldRules): Influence[] {
  const { hitPoints, memorized, sentient, castingLevel, obsessed } = character;
  const traits = { sentient, obsessed, mage: castingLevel > 0, corrupted: isCorrupted(character, rules) };
  const shaken = () => addsTo([...SKILLS], -rules.options(SorceryOptions).shakenPenalty);
  return [
    {
      source: 'sheet',
      hooks: Object.entries(traits).flatMap(([trait, holds]) => (holds ? grants(trait) : [])),
    },
    ...(hitPoints > 0 ? [] : [WOUNDS]),
    ...(has(character, 'shaken') ? [{ source: 'shaken', hooks: [shaken()] }] : []),
    ...(memorized.some(({ fromBook }) => fromBook) ? [STRAIN] : []),
  ];
}

const named = ({ condition, number }: Imposed) => ({ condition, ...(number > 0 && { number }) });

function imposing(imposed: Imposed): NewEvent {
  const { until, points } = imposed;
  return ConditionBegan({ ...named(imposed), until, ...(points !== undefined && { points }) });
}

export const effects = new Effects<Character, Borne, LaterDeed, LaidEffectEnding>({
  kind: Character,
  words: WORDS,
  conditions: CONDITIONS_BY_NAME,
  innate,
  began: (effect) => (isLaid(effect) ? BASICS.EffectBegan({ effect }) : imposing(effect)),
  changed: (effect) => (isLaid(effect) ? BASICS.EffectChanged({ effect }) : imposing(effect)),
  ended: (effect, { ending }) =>
    isLaid(effect)
      ? BASICS.EffectEnded({ number: effect.number, spell: effect.spell, ending })
      : ConditionEnded(named(effect)),
});

/** By its sheet, or by a spell's grant. */
export function is(character: Character, trait: Trait, rules: WorldRules): boolean {
  return hasTrait(effects.influencesOn(character, rules), trait);
}

export function scoreOf(character: Character, ability: keyof Character['abilities']): number {
  return Math.max(1, scoreWith(effects.influencesBorne(character), ability, character.abilities[ability]));
}

export function modifierOf(character: Character, ability: keyof Character['abilities']): number {
  return Math.floor((scoreOf(character, ability) - 10) / 2);
}
