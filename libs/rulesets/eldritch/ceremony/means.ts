import { Refusal, refuse } from '@leyline/kernel';
import { knows, type Character } from '../characters/character.js';
import { bestTalisman } from '../holdings/talismans.js';
import type { Spell } from '../spells/spell.js';
import type { CeremonyPlan } from './plan.js';
import { usableImplements } from './traditions.js';

/** What a ceremony is worked with. */
export type Means = Pick<CeremonyPlan, 'tradition' | 'talisman' | 'untrained'>;

function implementsFor(lead: Character, spell: Spell, asked: string | undefined): Means | Refusal {
  const best = usableImplements(lead).find(({ tradition }) => asked === undefined || tradition === asked);
  if (best && best.level >= spell.level) return { tradition: best.tradition };
  const held = best
    ? `${best.tradition} implements of level ${best.level}`
    : `no ${asked === undefined ? '' : `${asked} `}implements that they are trained to use`;
  return refuse(
    'implements-inadequate',
    `${spell.name} needs implements of level ${spell.level}, and ${lead.name} has ${held}. The Judge can send AcquireImplements.`,
  );
}

/** A talisman that serves takes the implements' place. `asked` is the tradition that the command names. */
export function meansOf(lead: Character, spell: Spell, asked: string | undefined): Means | Refusal {
  const means = implementsFor(lead, spell, asked);
  const talisman = knows(lead, spell) ? bestTalisman(lead, spell, asked) : undefined;
  if (!talisman) return means;
  return { tradition: (means instanceof Refusal ? talisman : means).tradition, talisman: talisman.id };
}
