import {
  abandonActivity,
  defineCommand,
  defineTimedCommand,
  field,
  hinted,
  HOUR,
  idOf,
  inWords,
  quantity,
  range,
  Refusal,
  refuse,
  required,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { D20, ThrowOdds } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { makeThrow, Throw, throwOdds, type Trial } from '../effects/throws.js';
import { Character, inPlay } from '../sheet/character.js';
import { Mark } from '../sheet/mark.js';
import { Cleansed, StrictureViolated } from './events.js';
import { checkRoomForMark, gainMark, loseMark, MARK_DICE, markBorne, rollMark } from './gain-mark.js';

const REPLACEMENTS = 2;

class ViolateStricture extends withFields({
  character: field.ref(Character),
  mark: hinted(required(field.openWord(), 'One of those on the sheet'), {
    suggests: { from: 'character', list: 'marks', key: 'id', label: ['id', 'type'] },
  }),
}) {}

function violation({ character, mark: id }: ViolateStricture, world: RuleContext) {
  const mystic = inPlay(character, world);
  if (mystic instanceof Refusal) return mystic;
  const mark = checkRoomForMark(mystic) ?? markBorne(mystic, id);
  if (mark instanceof Refusal) return mark;
  if (mark.strictureDc === null) {
    return refuse(
      'not-a-stricture',
      `The mark of ${inWords(mark.id)} sets no code to break. Name one that has a stricture.`,
    );
  }
  const challenge: Trial = { ability: 'spirit', dc: mark.strictureDc };
  return { mystic, mark, challenge };
}

function replace(id: string, mark: Mark, world: RuleContext): Mark[] {
  loseMark(id, mark, { cause: 'violation' }, world);
  return range(1, REPLACEMENTS).map(() =>
    gainMark(id, rollMark(id, 'corruption', mark.severity, world), mark, world),
  );
}

export const violateStricture = defineCommand({
  name: 'ViolateStricture',
  summary:
    'Takes a mystic’s powers until Cleanse. On a failed Spirit save, two corruption marks replace the broken one.',
  presentation: {
    title: 'Violate a stricture',
    topic: 'Marks',
    keywords: 'break vow taboo powers',
    grave: true,
    startsFrom: { character: { marks: true } },
    headlines: [
      ['Powers are lost, and corruption follows', 'bad', { replacedBy: true }],
      ['Powers are lost', 'warn'],
    ],
    leads: ['cleansingOwed', 'replacedBy'],
  },
  role: 'judge',
  body: ViolateStricture,
  rolls: { save: { title: 'Saving throw', sides: D20 }, ...MARK_DICE },
  result: Type.Object({
    save: Throw,
    cleansingOwed: quantity('span', { description: 'In seconds' }),
    replacedBy: Type.Array(Mark),
  }),
  odds: {
    schema: ThrowOdds,
    of(command, world) {
      const found = violation(command, world);
      if (found instanceof Refusal) return found;
      const { mystic, mark, challenge } = found;
      return throwOdds(mystic, challenge, [
        `A failure brings two corruption marks of severity ${mark.severity}.`,
      ]);
    },
  },
  decide(command, world) {
    const found = violation(command, world);
    if (found instanceof Refusal) return found;
    const { mystic, mark, challenge } = found;
    const { id } = mystic;
    const cleansingOwed = Math.max(mystic.cleansingOwed, mark.spellLevel * HOUR);
    world.record(
      Character,
      id,
      StrictureViolated({ number: mark.number, mark: mark.id, nextDc: challenge.dc + 1, cleansingOwed }),
    );

    if (mystic.activity?.command === cleanse.name) abandonActivity(id, world);
    const save = makeThrow(id, 'save', challenge, world);
    return { save, cleansingOwed, replacedBy: save.passed ? [] : replace(id, mark, world) };
  },
});

class Cleanse extends withFields({ character: field.actor }) {}

export const cleanse = defineTimedCommand({
  name: 'Cleanse',
  summary: 'Wins back a mystic’s powers, in an hour for each level of the spell whose stricture was broken.',
  presentation: {
    topic: 'Marks',
    keywords: 'atone purify powers stricture',
    startsFrom: { character: { powersLost: true } },
    headlines: [['The powers return', 'good']],
  },
  role: 'player',
  body: Cleanse,
  doing: 'doing the rites of cleansing',
  plan: Type.Object({ character: idOf(Character), duration: quantity('span') }),
  result: Type.Object({ duration: quantity('span') }),
  begin({ character }, world) {
    const { name, cleansingOwed: duration } = world.get(Character, character);
    if (duration === 0)
      return refuse('nothing-to-cleanse', `${name} has broken no stricture, and needs no cleansing.`);
    return { participants: [character], duration, plan: { character, duration } };
  },
  resolve({ character, duration }, world) {
    world.record(Character, character, Cleansed({}));
    return { duration };
  },
});
