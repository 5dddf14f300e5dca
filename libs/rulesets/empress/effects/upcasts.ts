import { ownValue, wordKey, type EventData } from '@leyline/kernel/public';
import { immuneTo, shifts } from '@leyline/mechanics';
import { Value } from '@sinclair/typebox/value';
import { SpellEffect } from '../sheet/effect.js';

// 0.1.0 knew what an effect did by its spell's id. These two say so as data, and must stay as they are.

const OF_SPELLS: Record<string, Partial<SpellEffect>> = {
  counterspell: { condition: 'countered' },
  'deflect-arrows': { hooks: [immuneTo('missile', 'vermin')] },
  'dimensional-gate': { firm: true },
  'dominate-mind': { condition: 'dominated' },
  'edit-memories': { condition: 'frozen', onExpiry: [{ kind: 'linger' }] },
  'enslave-beast': { condition: 'enslaved' },
  'imprison-beyond': { condition: 'imprisoned' },
  invisibility: { condition: 'invisible', voluntary: true },
  'protection-from-fire': { hooks: [immuneTo('fire')] },
  sleep: { condition: 'asleep' },
  springheel: { hooks: [immuneTo('fall')] },
};

const OF_HOLDS: Record<string, Partial<SpellEffect>> = {
  earthquake: { condition: 'trapped' },
  'entangle-area': { condition: 'entangled' },
  'phantasmal-castle': { condition: 'unconscious' },
};

export function withBehaviour(data: EventData): EventData {
  const { effect } = data;
  if (!Value.Check(SpellEffect, effect)) return data;
  const { spell, caught, lasting, changes = {}, skill = '' } = effect;
  if (spell === 'edit-memories' && lasting) return data;
  const hooks = Object.entries({ ...changes, ...(wordKey(skill) === 'cantrips' && { cantrips: 1 }) }).map(
    ([score, add]) => shifts(score, add),
  );
  const behaviour = ownValue(caught ? OF_HOLDS : OF_SPELLS, spell);
  return { ...data, effect: { ...effect, ...behaviour, ...(hooks.length > 0 && { hooks }) } };
}
