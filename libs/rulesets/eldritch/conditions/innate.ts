import type { WorldRules } from '@leyline/kernel/public';
import { addsTo, grants, hasTrait, type Influence } from '@leyline/mechanics';
import type { Character } from '../characters/character.js';
import { proficiencyInfluences } from '../characters/proficiencies.js';
import { raceTraits } from '../characters/races.js';
import { weaknessRow } from '../characters/weakness-table.js';
import { GREAT_SIZES } from '../words/creatures.js';
import { hooksFor } from '../words/penalties.js';
import type { Trait } from '../words/vocabulary.js';
import { HELPLESS } from './natures.js';

const FELLED: Influence = {
  source: 'wounds',
  told: 'out of hit points',
  hooks: [...HELPLESS, grants('felled')],
};

/** The weaknesses that are more than figures. Rules ask for the trait of the same name. */
const WEAKNESS_TRAITS: readonly Trait[] = ['mad', 'nocturnal', 'sleepless'];

const FOOTING_PER_SIZE = 4;

function natureOf(character: Character, rules: WorldRules, borne: readonly Influence[]): Influence {
  const traits: Trait[] = [character.alignment, ...raceTraits(character, rules)];
  if (traits.includes('summoned') && character.alignment !== 'neutral')
    traits.push(character.alignment === 'lawful' ? 'good' : 'evil');
  if (character.undeath) traits.push('undead');
  if (character.activity && character.activity.command !== 'Rest') traits.push('at-work');
  const is = (trait: Trait) => traits.includes(trait) || hasTrait(borne, trait);
  if (is('undead')) traits.push('evil');
  else if (!is('dead') && !is('construct')) traits.push('living');
  const hooks = traits.map((trait) => grants(trait));
  const sizes = GREAT_SIZES.findLastIndex(is) + 1;
  if (sizes > 0) hooks.push(addsTo(['saves'], sizes * FOOTING_PER_SIZE, { against: ['toppling'] }));
  return { source: 'nature', hooks };
}

function weaknessInfluences(weakness: string, times: number, rules: WorldRules): Influence[] {
  const { penalties: { sunlight, ...always } = {}, once } = weaknessRow(weakness, rules);
  const hooks = hooksFor(always, once ? 1 : times);
  if (WEAKNESS_TRAITS.some((trait) => trait === weakness)) hooks.push(grants(weakness, times));
  const inSunlight = sunlight
    ? [{ source: 'sunlight', hooks: hooksFor({ sunlight }, once ? 1 : times) }]
    : [];
  return [{ source: weakness, hooks }, ...inSunlight];
}

/** What the sheet itself says: race, alignment, undeath, proficiencies, weaknesses and a want of hit points. */
export function innate(character: Character, rules: WorldRules, borne: readonly Influence[]): Influence[] {
  const { weaknesses, hitPoints = 1 } = character;
  return [
    natureOf(character, rules, borne),
    ...proficiencyInfluences(character),
    ...Object.entries(weaknesses).flatMap(([weakness, times]) => weaknessInfluences(weakness, times, rules)),
    ...(hitPoints > 0 ? [] : [FELLED]),
  ];
}
