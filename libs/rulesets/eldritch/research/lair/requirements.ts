import {
  counted,
  listed,
  range,
  refuse,
  rowWhere,
  thatApply,
  type Refusal,
  type RuleContext,
} from '@leyline/kernel/public';
import type { Character } from '../../characters/character.js';
import { favours } from '../../places/affinity.js';
import type { Place } from '../../places/place.js';
import type { Source } from '../../places/power.js';
import { occupantsOf } from '../../places/residents.js';
import { LAIR_REQUIREMENTS } from '../../places/tables.js';
import type { DeedOf } from '../../spells/doing/deeds.js';
import { Spell } from '../../spells/spell.js';

export function checkWorthy(caster: Character, source: Source, world: RuleContext): Refusal | undefined {
  const row = rowWhere(world.rules.table(LAIR_REQUIREMENTS), (each) => each.source === source);
  const {
    alignment = caster.alignment,
    leastWeaknesses = 0,
    mostWeaknesses = Infinity,
    spellsUpToLevel = 0,
  } = row;
  const weaknesses = Object.values(caster.weaknesses).reduce((sum, times) => sum + times, 0);
  const known = caster.repertoire.filter(({ spell }) => favours(source, world.get(Spell, spell)));
  const gaps = range(1, spellsUpToLevel).filter((level) => !known.some((each) => each.level === level));
  const lacks = thatApply([
    alignment !== caster.alignment && `be ${alignment}`,
    weaknesses < leastWeaknesses && `have at least ${counted(leastWeaknesses, 'weakness', 'weaknesses')}`,
    weaknesses > mostWeaknesses && `have no more than ${counted(mostWeaknesses, 'weakness', 'weaknesses')}`,
    gaps.length > 0 && `know a spell of ${source} at level ${listed(gaps.map(String))}`,
  ]);
  if (lacks.length === 0) return undefined;
  return refuse('requirements-unmet', `To make a lair of ${source}, ${caster.name} must ${listed(lacks)}.`);
}

export interface Claim {
  readonly source: Source;
  readonly volume?: number;
  readonly allies?: readonly string[];
  readonly creaturesServe?: boolean;
}

type Bounds = Pick<DeedOf<'empower-lair'>, 'mostSquareFeet' | 'mostCubicFeet'>;

export function checkLair(
  place: Place,
  caster: Character,
  claim: Claim & Bounds,
  world: RuleContext,
): Refusal | undefined {
  const { id, name, area, lairs = [] } = place;
  const { source, volume = 0, mostSquareFeet, mostCubicFeet } = claim;
  if (area > mostSquareFeet || volume > mostCubicFeet) {
    return refuse(
      'lair-too-large',
      `A lair has at most ${mostSquareFeet} square feet and ${mostCubicFeet} cubic feet. Create a smaller place within ${name}.`,
    );
  }
  if (caster.residence?.place !== id)
    return refuse('not-in-place', `${caster.name} is not in ${name}. Go there first.`).pointingTo('Reside');
  if (lairs.some((lair) => lair.source === source && lair.gate)) {
    return refuse('gate-open', `${name} has its gate to the sphere of ${source}, and can rise no further.`);
  }
  return checkEmpty(place, caster.id, claim, world);
}

/** Those that have no sheet. */
export function hasCreatures({ elementals = [], undead = 0, occupied = false, creatures }: Place): boolean {
  return occupied || elementals.length + undead + creatures.amount > 0;
}

/** Only the caster and those who serve the caster may be in the lair. */
export function checkEmpty(
  place: Place,
  caster: string,
  claim: Claim,
  world: RuleContext,
): Refusal | undefined {
  const { id, name } = place;
  const { allies = [], creaturesServe = false } = claim;
  const stranger = occupantsOf(id, world).find((each) => each.id !== caster && !allies.includes(each.id));
  if (stranger) {
    return refuse(
      'lair-occupied',
      `${stranger.name} is in ${name}. Have them leave, or name them as allies.`,
    );
  }
  if (creaturesServe || !hasCreatures(place)) return undefined;
  return refuse('lair-occupied', `Other creatures are in ${name}. Drive them off, or say that they serve.`);
}
