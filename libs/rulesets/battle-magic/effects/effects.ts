import type { NewEvent, RuleContext } from '@leyline/kernel/public';
import {
  bars,
  Effects,
  hasTrait,
  isLaid,
  scoreWith,
  type Condition,
  type EffectEnding,
  type Influence,
  type LaterDeed,
  type LaidEffectEnding,
} from '@leyline/mechanics';
import { eachAbility, type Abilities } from '../abilities.js';
import { turns } from '../options.js';
import { Character } from '../sheet/character.js';
import {
  isImposed,
  isLoss,
  recordOf,
  type Advance,
  type Borne,
  type Phase,
  type Working,
} from '../sheet/effect.js';
import { BASICS } from '../spells/spell.js';
import { WORDS, type ConditionName } from '../vocabulary.js';
import { ConditionBegan, ConditionEnded, SpellLost, SpellRecalled } from './events.js';
import { innate } from './innate.js';
import { SpellChanged, SpellDelayed, SpellEnded, SpellTookEffect, type End } from './working-events.js';

const barring = (told: string, need: string, code: string) => ({ told, hooks: [bars([need], code)] });

const moving = (told: string, percent: number): Condition => ({
  told,
  once: true,
  hooks: [{ kind: 'score', score: 'speedPercent', percent }],
});

const CONDITIONS_BY_NAME: Record<ConditionName, Condition> = {
  comatose: barring('comatose', 'action', 'comatose'),
  unconscious: barring('unconscious', 'action', 'unconscious'),
  asleep: { ...barring('asleep', 'action', 'unconscious'), endsWhen: ['harmed'] },
  held: barring('held fast', 'action', 'helpless'),
  confused: barring('confused', 'magic', 'confused'),
  resting: barring('resting', 'magic', 'resting'),
  duelling: { told: 'duelling' },
  hasted: moving('hasted', 150),
  slowed: moving('slowed', 50),
  concealed: { told: 'concealed' },
  poisoned: { told: 'poisoned' },
  diseased: { told: 'diseased' },
  cursed: { told: 'cursed' },
};

/** `gone` is for a caster who leaves play, and whose timers will never fire. */
type OwnEnding = LaidEffectEnding | { readonly ending: 'dismissed' | 'countered' | 'gone' };
export type AnyEnding = EffectEnding | OwnEnding;

/** A gradual spell lifts by the steps that it took. */
const ONCE_BROKEN: Partial<Record<Phase, Phase>> = { dim: 'lifting', dark: 'lingering' };

const CAUSES: Partial<Record<AnyEnding['ending'], End>> = {
  expired: 'expired',
  dismissed: 'dismissed',
  countered: 'countered',
  broken: 'disturbed',
};

/** The event by which a spell in effect enters a phase. One that passes by itself takes a turn. */
export function entering(
  { number, spell, until }: Working,
  phase: Phase,
  { now, rules }: RuleContext,
): NewEvent {
  const isPassing = phase === 'dim' || phase === 'lingering' || phase === 'lifting';
  return SpellChanged({ number, spell, phase, until: isPassing ? now + turns(1, rules) : until });
}

function recording(effect: Borne): NewEvent {
  if (isLaid(effect)) return BASICS.EffectBegan({ effect });
  if (isLoss(effect)) return SpellLost({ spell: effect.lost, until: effect.until, cause: effect.cause });
  if (isImposed(effect)) return ConditionBegan({ condition: effect.condition, until: effect.until });
  const { number, spell, phase } = effect;
  const working = recordOf(effect);
  return phase === 'delayed'
    ? SpellDelayed({ effect: working })
    : SpellTookEffect({ number, spell, effect: working });
}

function ended(effect: Borne, { ending }: AnyEnding, world: RuleContext): NewEvent {
  if (isLoss(effect)) return SpellRecalled({ spell: effect.lost });
  if (isImposed(effect)) return ConditionEnded({ condition: effect.condition });
  const { number, spell } = effect;
  if (isLaid(effect)) {
    const isCasters = ending === 'dismissed' || ending === 'countered' || ending === 'gone';
    return BASICS.EffectEnded({ number, spell, ending: isCasters ? 'ended' : ending });
  }
  const fading = ending === 'gone' ? undefined : ONCE_BROKEN[effect.phase];
  return fading
    ? entering(effect, fading, world)
    : SpellEnded({ number, spell, cause: CAUSES[ending] ?? 'ended' });
}

export const effects = new Effects<Character, Borne, LaterDeed | Advance, OwnEnding>({
  kind: Character,
  words: WORDS,
  conditions: CONDITIONS_BY_NAME,
  innate,
  began: recording,
  changed: (effect) => (isLaid(effect) ? BASICS.EffectChanged({ effect }) : recording(effect)),
  ended,
});

export function influencesOn(character: Character): Influence[] {
  return [...effects.influencesBorne(character), ...innate(character)];
}

export function abilitiesOf(character: Character): Abilities {
  const influences = influencesOn(character);
  return eachAbility((ability) => Math.max(0, scoreWith(influences, ability, character.scores[ability])));
}

export function isShelled(character: Character): boolean {
  return hasTrait(effects.influencesBorne(character), 'shelled');
}
