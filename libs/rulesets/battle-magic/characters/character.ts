import {
  CHARACTER,
  idOf,
  inPlayAs,
  kind,
  nullable,
  oneOf,
  type Participant,
  type Scene,
} from '@leyline/kernel';
import { Type, type Static } from '@sinclair/typebox';
import type { Affliction } from '../corruption/affliction.js';
import type { Effect } from '../effects/effect.js';
import { Spell, type Energy } from '../spells/spell.js';
import { eachAbility, type Abilities, type Ability } from './abilities.js';

export const MOST_HIT_POINTS = 1000;

export const MISSILE_TYPES = ['fireball', 'lightning-bolt'] as const;
export type Missile = (typeof MISSILE_TYPES)[number];

/** What the Judge writes down, less the ability scores. */
export const Sheet = Type.Object({
  name: Type.String(),
  level: Type.Integer(),
  saveVsMagic: Type.Integer({ description: 'The least d20 that saves' }),
  hitPoints: nullable(Type.Integer(), { description: 'When unhurt. Null if the calling game keeps them' }),
  missile: oneOf(MISSILE_TYPES),
  spells: Type.Array(idOf(Spell), { description: 'If any are listed, the only ones that it can cast' }),
  corruptionModifier: Type.Integer({ description: 'Added to each roll on a corruption chart' }),
});
export type Sheet = Static<typeof Sheet>;

/** The gravest first. Each bars all magic. */
export const CONDITIONS = ['comatose', 'unconscious', 'resting', 'duelling'] as const;
export const Condition = Type.Object({ condition: oneOf(CONDITIONS), until: Type.Integer() });
export type Condition = Static<typeof Condition>;

export function isSenseless({ condition }: Pick<Condition, 'condition'>): boolean {
  return condition === 'comatose' || condition === 'unconscious';
}

export const LostSpell = Type.Object({ spell: idOf(Spell), until: Type.Integer() });
export type LostSpell = Static<typeof LostSpell>;

export interface Character extends Participant, Readonly<Sheet> {
  /** Before corruption and spent CON. */
  readonly scores: Abilities;
  readonly conSpent: number;
  readonly conRecoversAt: number | null;
  readonly damage: number;
  readonly diedAt: number | null;
  readonly conditions: Condition[];
  readonly lostSpells: LostSpell[];
  readonly effects: Effect[];
  readonly corruptions: Affliction[];
  readonly castings: Readonly<Record<Energy, number>>;
}

export const Character = kind<Character>(CHARACTER);

export const inPlay = inPlayAs(Character);

/** A number that nothing else of this character's has had. */
export function freshNumber(id: string, world: Scene): number {
  return world.versionOf(Character, id) + 1;
}

export function corruptionTo(ability: Ability, { corruptions }: Character): number {
  return corruptions.reduce((sum, { marks }) => sum + (marks.abilities?.[ability] ?? 0), 0);
}

export function abilitiesOf(character: Character): Abilities {
  return eachAbility((ability) => {
    const spent = ability === 'con' ? character.conSpent : 0;
    return Math.max(0, character.scores[ability] + corruptionTo(ability, character) - spent);
  });
}

export const FATES = ['living', 'seemingly-dead', 'vampire', 'dead'] as const;
type Fate = (typeof FATES)[number];

export function fateOf({ diedAt, corruptions }: Character): Fate {
  if (diedAt !== null) return 'dead';
  const fates = corruptions.flatMap(({ marks }) => marks.fate ?? []);
  return fates.includes('vampire') ? 'vampire' : (fates[0] ?? 'living');
}
