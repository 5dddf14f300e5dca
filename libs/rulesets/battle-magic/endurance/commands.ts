import {
  defineCommand,
  field,
  hinted,
  oneOf,
  optional,
  Refusal,
  refuse,
  required,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { blowOf } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { endEach } from '../effects/conditions.js';
import { Character, fateOf, FATES, inPlay, MOST_HIT_POINTS } from '../sheet/character.js';
import { DAMAGE_TYPES } from '../vocabulary.js';
import { disturb } from '../workings/phases.js';
import { staveOffDecay } from './decay.js';
import { CharacterRaised, DamageHealed, die, lethalDamage, wound } from './wounds.js';

const Health = Type.Object({ damage: Type.Integer(), fate: oneOf(FATES) });

function healthOf(id: string, world: RuleContext) {
  const character = world.get(Character, id);
  return { damage: character.damage, fate: fateOf(character) };
}

export function alive(id: string, world: RuleContext): Character | Refusal {
  const character = inPlay(id, world);
  if (character instanceof Refusal || character.diedAt === null) return character;
  return refuse('dead', `${character.name} is dead. The Judge can revive them.`).pointingTo(
    'ReviveCharacter',
  );
}

class ReportAttack extends withFields({
  character: required(field.ref(Character), 'Who was attacked'),
  damage: optional(field.integer(0, MOST_HIT_POINTS)),
  by: hinted(optional(field.listOf(field.word(DAMAGE_TYPES), DAMAGE_TYPES.length), 'What the damage is'), {
    title: 'Kind of harm',
  }),
  killed: optional(field.flag, 'It kills, whatever the hit points'),
}) {}

export const reportAttack = defineCommand({
  name: 'ReportAttack',
  summary: 'Says that a caster was attacked: darkness lifts, elementals turn, and a cloudkill drifts.',
  presentation: {
    title: 'Report an attack',
    topic: 'Health',
    keywords: 'hurt damage wound kill hit points hp',
    use: 'often',
    headlines: [
      ['Slain', 'bad', { fate: 'dead' }],
      ['The attack is recorded', 'warn'],
    ],
    leads: ['damage', 'fate'],
  },
  role: 'judge',
  body: ReportAttack,
  rolls: {
    absorb: { title: 'Damage absorbed', sides: 100, rare: true },
    coma: { title: 'Coma', sides: 6, count: 1, rare: true },
  },
  result: Health,
  decide({ character: id, damage = 0, by = [], killed = false }, world) {
    const character = alive(id, world);
    if (character instanceof Refusal) return character;
    disturb(id, 'attacked', world);
    if (damage > 0) wound(id, blowOf(damage, 'attack', ...by), 'attack', world);
    if (killed) die(id, world);
    return healthOf(id, world);
  },
});

class HealCharacter extends withFields({
  character: field.ref(Character),
  points: field.integer(1, MOST_HIT_POINTS),
  magical: optional(field.flag, 'Magic also staves off the next day of decay'),
}) {}

export const healCharacter = defineCommand({
  name: 'HealCharacter',
  summary: 'Heals damage.',
  presentation: {
    title: 'Heal',
    topic: 'Health',
    keywords: 'cure damage hit points hp',
    use: 'often',
    startsFrom: { character: { damage: true } },
    headlines: [['Healed', 'good']],
    leads: ['damage'],
  },
  role: 'judge',
  body: HealCharacter,
  result: Health,
  decide({ character: id, points, magical = false }, world) {
    const character = alive(id, world);
    if (character instanceof Refusal) return character;
    const healed = Math.min(points, character.damage);
    if (healed > 0)
      world.record(
        Character,
        id,
        DamageHealed({ points: healed, cause: magical ? 'magical-healing' : 'healing' }),
      );
    if (magical) staveOffDecay(id, world);
    return healthOf(id, world);
  },
});

const SENSELESS = ['comatose', 'unconscious', 'asleep'];

class ReviveCharacter extends withFields({
  character: field.ref(Character),
  reason: required(field.prose, 'Such as a vigorous shaking'),
}) {}

export const reviveCharacter = defineCommand({
  name: 'ReviveCharacter',
  summary: 'Wakes a character who has passed out or is comatose, or raises a dead one.',
  presentation: {
    title: 'Revive',
    topic: 'Health',
    keywords: 'wake raise resurrect coma',
    headlines: [['Revived', 'good']],
    leads: ['fate'],
  },
  role: 'judge',
  body: ReviveCharacter,
  result: Health,
  decide({ character: id, reason }, world) {
    const character = inPlay(id, world);
    if (character instanceof Refusal) return character;
    const senseless = character.effects.filter(({ condition = '' }) => SENSELESS.includes(condition));
    if (character.diedAt === null && senseless.length === 0) {
      return refuse(
        'nothing-to-revive',
        `${character.name} is not unconscious, comatose or dead. A corruption must be cured instead.`,
      ).pointingTo('CureCorruption');
    }
    endEach(id, senseless, { ending: 'ended' }, world);
    if (character.diedAt !== null) world.record(Character, id, CharacterRaised({ reason }));
    const points = character.damage - lethalDamage(character) + 1;
    if (points > 0) world.record(Character, id, DamageHealed({ points, cause: 'revival' }));
    return healthOf(id, world);
  },
});
