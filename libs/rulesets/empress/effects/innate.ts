import { nullable } from '@leyline/kernel/public';
import {
  addsTo,
  bars,
  grants,
  hasTrait,
  scoreWith,
  shifts,
  type Hook,
  type Influence,
} from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { boundedScores, type Character } from '../sheet/character.js';
import { readiedLuckOf } from '../sheet/effect.js';
import type { MarkTrait } from '../sheet/mark.js';
import { THROWS } from '../words.js';

export const Present = Type.Object(
  {
    mind: Type.Integer({ description: 'The modifier' }),
    spirit: Type.Integer({ description: 'The modifier' }),
    toughness: Type.Integer(),
    dexterity: Type.Integer(),
    luck: Type.Integer(),
    hitPoints: nullable(Type.Integer()),
    cantrips: nullable(Type.Integer()),
  },
  { description: 'The sheet as it stands now, after spells, drink and losses' },
);
export type Present = Static<typeof Present>;

const OF_MARKS: Partial<Record<MarkTrait, Hook[]>> = {
  'metal-bane': [{ kind: 'damage', against: ['metal'], add: 1 }],
  'rejects-spells': [grants('rejects-spells')],
  unhealing: [grants('unhealing')],
};

const onEveryThrow = (add: number) => addsTo([...THROWS], add);

/** A mark that is borne twice weighs on its bearer once. */
export function markInfluences({ marks, inSunlight }: Character): Influence[] {
  const hooks = new Map<string, Hook[]>();
  for (const { trait, condition } of marks) {
    if (trait) hooks.set(trait, OF_MARKS[trait] ?? []);
    if (trait === 'sun-shy' && inSunlight) hooks.set('sunlight', [onEveryThrow(-2)]);
    if (!condition) continue;
    const { name, rolls = 0, changes = {} } = condition;
    hooks.set(name, [
      onEveryThrow(rolls),
      ...Object.entries(changes).map(([score, add]) => shifts(score, add)),
    ]);
  }
  return [...hooks].map(([source, each]) => ({ source, hooks: each }));
}

export function presentUnder(character: Character, influences: readonly Influence[]): Present {
  const { hitPoints, cantrips } = character;
  const { modifiers, toughness, dexterity } = boundedScores(character);
  const skill = scoreWith(influences, 'cantrips', cantrips ?? 0);
  return {
    mind: scoreWith(influences, 'mind', modifiers.mind),
    spirit: scoreWith(influences, 'spirit', modifiers.spirit),
    toughness: scoreWith(influences, 'toughness', toughness) - character.fatigue - character.damage,
    dexterity: scoreWith(influences, 'dexterity', dexterity),
    luck: Math.max(0, character.luck - character.luckSpent),
    hitPoints: hitPoints === null ? null : hitPoints - character.wounds,
    cantrips: cantrips === null && skill <= 0 ? null : skill,
  };
}

const DEAD: Influence = {
  source: 'death',
  told: 'dead',
  hooks: [grants('dead'), bars(['action', 'will'], 'dead')],
};
const CORPSE: Influence = {
  source: 'death',
  hooks: [{ kind: 'ward', unless: ['necromancy', 'dispelling'] }],
};
const DOWN: Influence = {
  source: 'wounds',
  told: 'out of hit points',
  hooks: [grants('down'), bars(['action'], 'helpless', { unlessJudge: true })],
};
const UNCLEAN: Influence = {
  source: 'stricture',
  told: 'in breach of a stricture',
  hooks: [bars(['magic'], 'powers-lost')],
};
const EXHAUSTED: Influence = {
  source: 'fatigue',
  told: 'out of Toughness',
  hooks: [bars(['magic'], 'exhausted', { unlessJudge: true })],
};

/** What the sheet itself says. One whose hit points the game keeps for itself counts as standing. */
export function innate(character: Character, borne: readonly Influence[]): Influence[] {
  const { nature, dead, cleansingOwed } = character;
  const marks = markInfluences(character);
  const { hitPoints, toughness } = presentUnder(character, [...borne, ...marks]);
  const { bonus, penalty } = readiedLuckOf(character);
  return [
    ...marks,
    { source: 'readied-luck', hooks: [onEveryThrow(bonus + penalty)] },
    { source: 'nature', hooks: [grants(nature)] },
    dead && DEAD,
    dead && !hasTrait(borne, 'risen') && CORPSE,
    (hitPoints ?? 1) <= 0 && DOWN,
    cleansingOwed > 0 && UNCLEAN,
    toughness <= 0 && EXHAUSTED,
  ].filter((influence) => influence !== false);
}
