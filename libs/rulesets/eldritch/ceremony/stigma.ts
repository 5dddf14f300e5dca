import { refuse, type Refusal, type RuleContext } from '@leyline/kernel/public';
import { Character, isCeremonialist } from '../characters/character.js';
import { isRitual } from '../spells/spell.js';
import { StigmaGained, StigmaPurified, type StigmaChange } from './events.js';

export function stigmaThreshold({ repertoire }: Character): number {
  return Math.max(1, ...repertoire.filter((known) => !isRitual(known)).map(({ level }) => level));
}

export function isStigmatized(character: Character): boolean {
  return character.stigma >= stigmaThreshold(character);
}

export function checkStigma(character: Character): Refusal | undefined {
  if (!isStigmatized(character)) return undefined;
  const { name, stigma } = character;
  return refuse(
    'stigmatized',
    `${name} has ${stigma} stigma against a threshold of ${stigmaThreshold(character)}. Purify it first.`,
  ).pointingTo('PurifyStigma');
}

/** Stigma stops the spells and songs of one who also works ceremonies, and so can be purified of it. */
export function checkStigmaOfCaster(caster: Character): Refusal | undefined {
  return isCeremonialist(caster) ? checkStigma(caster) : undefined;
}

export function changeStigma(
  id: string,
  change: number,
  why: Omit<StigmaChange, 'change' | 'total'>,
  world: RuleContext,
): void {
  if (change === 0) return;
  const total = world.get(Character, id).stigma + change;
  world.record(Character, id, (change > 0 ? StigmaGained : StigmaPurified)({ change, total, ...why }));
}
