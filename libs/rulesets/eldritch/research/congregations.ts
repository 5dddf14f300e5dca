import {
  clamp,
  dateInWords,
  defineCommand,
  field,
  hinted,
  optional,
  pickFields,
  quantity,
  Refusal,
  refuse,
  required,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { abilityModifier } from '../characters/abilities.js';
import { Character, inPlay } from '../characters/character.js';
import { TO_WORK_MAGIC } from '../words/vocabulary.js';
import { CongregationChanged, DivinePowerAdjusted } from './events.js';
import { checkResearcher } from './project.js';
import { Congregation, MOST_GP } from './state.js';
import { MOST_MORALE } from './worship.js';

const DIE = 10;
const GP_PER_DIE = 1000;
const CONGREGANTS_PER_DIE = 1000;
/** These two keep the dice of one command within an event. */
const MOST_CONGREGANTS = 1_000_000;
const MOST_SPENT = 1_000_000;

const Flock = Type.Object({
  ...Congregation.properties,
  change: quantity('modifier', { description: 'In congregants' }),
});

function congregationOf({ research }: Character): Congregation {
  return research?.congregation ?? { congregants: 0, families: 0, morale: 0 };
}

function changed(character: Character, by: number) {
  const before = congregationOf(character);
  const congregants = clamp(before.congregants + by, 0, MOST_CONGREGANTS);
  return { ...before, congregants, change: congregants - before.congregants };
}

class GatherCongregation extends withFields({
  character: field.actor,
  gp: hinted(
    required(
      field.integer(GP_PER_DIE, MOST_SPENT, 'gp'),
      'The month’s worth of charity, missionaries and temples',
    ),
    { title: 'Amount' },
  ),
}) {}

export const gatherCongregation = defineCommand({
  name: 'GatherCongregation',
  summary: 'Counts a month’s proselytizing: 1d10 congregants and the Charisma modifier for each 1,000 gp.',
  presentation: {
    title: 'Gather a congregation',
    topic: 'Divine power',
    keywords: 'preach proselytize followers worship',
    use: 'seldom',
    headlines: [
      ['The congregation grows', 'good', { change: { atLeast: 1 } }],
      ['No one is won over', 'warn'],
    ],
    leads: ['change', 'congregants'],
  },
  role: 'player',
  body: GatherCongregation,
  needs: TO_WORK_MAGIC,
  rolls: { congregants: { title: 'Congregants', sides: DIE } },
  result: Flock,
  decide({ character, gp }, world) {
    const caster = world.get(Character, character);
    const refusal = checkResearcher(character, 1, world);
    if (refusal) return refusal;
    const due = caster.research?.nextGatheringAt ?? 0;
    if (due > world.now)
      return refuse(
        'limit-reached',
        `Proselytizing counts once a month, and next for ${caster.name} from ${dateInWords(due, world.rules.calendar)}.`,
      );
    const dice = Math.floor(gp / GP_PER_DIE);
    const won =
      world.rollTotal(Character, character, 'congregants', dice, DIE) +
      dice * abilityModifier(caster.abilities.cha, world.rules);
    const flock = changed(caster, Math.max(0, won));
    const nextGatheringAt = world.now + world.rules.seconds({ months: 1 });
    world.record(
      Character,
      character,
      CongregationChanged({ ...flock, cause: 'proselytizing', nextGatheringAt }),
    );
    return flock;
  },
});

function deserters(id: string, congregants: number, world: RuleContext): number {
  let lost = 0;
  for (let dice = Math.ceil(congregants / CONGREGANTS_PER_DIE); dice > 0 && lost < congregants;) {
    const face = world.roll(Character, id, 'congregants', DIE);
    lost += face;
    if (face < DIE) dice--;
  }
  return lost;
}

class OfCharacter extends withFields({ character: field.ref(Character) }) {}

export const neglectCongregation = defineCommand({
  name: 'NeglectCongregation',
  summary: 'A month’s upkeep went unpaid: 1d10 of each 1,000 congregants leave, and a 10 is rolled again.',
  presentation: {
    title: 'Neglect a congregation',
    topic: 'Divine power',
    keywords: 'upkeep followers',
    use: 'seldom',
    headlines: [['The congregation is neglected', 'warn']],
    leads: ['change', 'congregants'],
  },
  role: 'judge',
  body: OfCharacter,
  rolls: { congregants: { title: 'Congregants', sides: DIE } },
  result: Flock,
  decide({ character }, world) {
    const caster = inPlay(character, world);
    if (caster instanceof Refusal) return caster;
    const { congregants } = congregationOf(caster);
    if (congregants === 0) return refuse('no-congregation', `${caster.name} has no congregants to lose.`);
    const flock = changed(caster, -deserters(character, congregants, world));
    world.record(Character, character, CongregationChanged({ ...flock, cause: 'neglect' }));
    return flock;
  },
});

class SetCongregation extends withFields(OfCharacter, {
  congregants: optional(field.integer(0, MOST_CONGREGANTS)),
  families: optional(field.integer(0, 10_000_000), 'Of a domain that the character rules or advises'),
  morale: optional(field.integer(-MOST_MORALE, MOST_MORALE), 'Of that domain'),
  reason: field.prose,
}) {}

export const setCongregation = defineCommand({
  name: 'SetCongregation',
  summary: 'Writes down a character’s congregants, or the domain that worships with them.',
  presentation: {
    title: 'Set a congregation',
    topic: 'Divine power',
    keywords: 'followers domain worship',
    use: 'seldom',
    headlines: [['The congregation is recorded', 'plain']],
    leads: ['congregants'],
  },
  role: 'judge',
  body: SetCongregation,
  result: Flock,
  decide(command, world) {
    const caster = inPlay(command.character, world);
    if (caster instanceof Refusal) return caster;
    const before = congregationOf(caster);
    const after = { ...before, ...pickFields(Congregation, command) };
    const flock = { ...after, change: after.congregants - before.congregants };
    world.record(
      Character,
      caster.id,
      CongregationChanged({ ...flock, cause: 'judge', reason: command.reason }),
    );
    return flock;
  },
});

class AdjustDivinePower extends withFields(OfCharacter, {
  gp: hinted(field.integer(-MOST_GP, MOST_GP, 'gp'), { title: 'Amount' }),
  reason: field.prose,
}) {}

export const adjustDivinePower = defineCommand({
  name: 'AdjustDivinePower',
  summary: 'Adds to the divine power that a character holds, or takes from it.',
  presentation: {
    topic: 'Divine power',
    keywords: 'worship gp',
    use: 'seldom',
    headlines: [['Divine power is changed', 'plain']],
    leads: ['divinePower'],
  },
  role: 'judge',
  body: AdjustDivinePower,
  result: Type.Object({ divinePower: quantity('gp') }),
  decide({ character, gp, reason }, world) {
    const caster = inPlay(character, world);
    if (caster instanceof Refusal) return caster;
    const before = caster.research?.divinePower ?? 0;
    const divinePower = clamp(before + gp, 0, MOST_GP);
    world.record(
      Character,
      character,
      DivinePowerAdjusted({ change: divinePower - before, divinePower, reason }),
    );
    return { divinePower };
  },
});
