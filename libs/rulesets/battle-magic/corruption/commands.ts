import {
  defineCommand,
  field,
  hinted,
  inWords,
  Modifier,
  optional,
  Refusal,
  refuse,
  required,
  term,
  Warnings,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { alive } from '../endurance/commands.js';
import { isDaytime } from '../options.js';
import { CHARTS } from '../sheet/affliction.js';
import { Character, inPlay } from '../sheet/character.js';
import { Spell } from '../spells/spell.js';
import { Backlash, chartModifiers, checkRoomForCorruption, corrupt, CORRUPTION_ROLLS } from './cascade.js';
import { RESULT_NAMES } from './charts.js';
import { CorruptionEnded } from './events.js';
import { ChartOdds, chartOdds } from './odds.js';
import type { Peril } from './onset.js';

class RollCorruption extends withFields({
  character: field.ref(Character),
  spell: required(field.refByName(Spell), 'Its level or complexity comes off each roll'),
  chart: optional(field.word(CHARTS), 'Where to begin. By default, benign'),
  daylight: hinted(optional(field.flag, 'The character stands in daylight. By default, the clock says'), {
    title: 'In daylight',
    rare: true,
    yesOrNo: true,
  }),
}) {}

function perilOf({ spell, daylight }: RollCorruption, world: RuleContext): Peril {
  return { spell: world.get(Spell, spell), daylight: daylight ?? isDaytime(world), cast: null };
}

export const rollCorruption = defineCommand({
  name: 'RollCorruption',
  summary: 'Rolls on the corruption charts with no casting and no save, as for a cursed scroll.',
  presentation: {
    title: 'Roll for corruption',
    topic: 'Corruption',
    keywords: 'chart cursed scroll mutation',
    grave: true,
    headlines: [['Corruption strikes', 'bad']],
    leads: ['corruption'],
  },
  role: 'judge',
  body: RollCorruption,
  rolls: { ...CORRUPTION_ROLLS, corruption: { ...CORRUPTION_ROLLS.corruption, rare: false } },
  result: Type.Pick(Backlash, ['corruption']),
  decide(command, world) {
    const victim = alive(command.character, world);
    if (victim instanceof Refusal) return victim;
    return (
      checkRoomForCorruption(victim) ?? {
        corruption: corrupt(victim.id, command.chart ?? 'benign', perilOf(command, world), world),
      }
    );
  },
  odds: {
    schema: Type.Object({ modifiers: Type.Array(Modifier), ...ChartOdds.properties, warnings: Warnings }),
    of(command, world) {
      const victim = world.get(Character, command.character);
      const peril = perilOf(command, world);
      const odds = chartOdds(1, command.chart ?? 'benign', victim, peril, world.rules);
      const warnings =
        odds.annihilation > 0 ? ['The worst result takes the character out of play for good.'] : [];
      return { modifiers: chartModifiers(victim, peril), ...odds, warnings };
    },
  },
});

class CureCorruption extends withFields({
  character: field.ref(Character),
  result: hinted(required(field.word(RESULT_NAMES), 'Of several alike, the latest is cured'), {
    title: 'Corruption',
  }),
  reason: field.prose,
}) {}

export const cureCorruption = defineCommand({
  name: 'CureCorruption',
  summary: 'Removes a corruption, what it has done to the sheet, and its stages to come. Damage stays.',
  presentation: {
    title: 'Cure a corruption',
    topic: 'Corruption',
    keywords: 'remove mutation',
    startsFrom: { character: { corruptions: true } },
    headlines: [['The corruption is cured', 'good']],
  },
  role: 'judge',
  body: CureCorruption,
  result: Type.Object({ corruptions: Type.Array(term(), { description: 'Those that remain' }) }),
  decide({ character: id, result, reason }, world) {
    const character = inPlay(id, world);
    if (character instanceof Refusal) return character;
    const number = character.corruptions.findLast((each) => each.result === result)?.number;
    if (number === undefined)
      return refuse(
        'not-afflicted',
        `${character.name} does not have ${inWords(result)}. See the sheet’s corruptions.`,
      );
    const { corruptions } = world.record(
      Character,
      id,
      CorruptionEnded({ number, result, cause: 'cured', reason }),
    );
    return { corruptions: corruptions.map((each) => each.result) };
  },
});
