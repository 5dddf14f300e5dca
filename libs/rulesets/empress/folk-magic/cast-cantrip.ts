import {
  defineTimedCommand,
  field,
  hinted,
  invalidField,
  judgeOnly,
  optional,
  plays,
  rare,
  Refusal,
  refuse,
  required,
  ROUND,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { checkConsent } from '@leyline/mechanics';
import { present } from '../effects/effects.js';
import { houseDuration } from '../house-durations.js';
import { difficulty, EmpressOptions } from '../options.js';
import { Character } from '../sheet/character.js';
import { CANTRIP } from './cantrip.js';

const LUCK_MULTIPLE = 2;
/** House values: the text asks for high skill, and a check that grows harder with the Luck put in. */
const HEX_WORKERS_SKILL = 3;
const HEX_DC_PER_LUCK = 1;

class FolkMagic extends withFields({
  character: field.actor,
  luck: required(field.integer(1, 20), 'The Luck to spend; the effect is twice this'),
  target: optional(field.ref(Character), 'By default, the caster'),
  curse: optional(field.flag, 'A penalty, and not a benefit'),
  dc: judgeOnly(optional(difficulty, 'The Judge’s to give. By default, the world’s `cantripDc`')),
}) {}

function dcOf({ dc }: FolkMagic, { rules }: RuleContext): number | Refusal {
  return (
    dc ??
    rules.options(EmpressOptions).cantripDc ??
    refuse(
      'dc-needed',
      'This world has no standing DC for cantrips, so the Judge must cast this one and give a DC.',
    )
  );
}

function checkSkill(caster: Character, needed: number): Refusal | undefined {
  if ((present(caster).cantrips ?? -1) >= needed) return undefined;
  const skill = needed > 0 ? `a Cantrips skill of ${needed}` : 'the Cantrips skill';
  return refuse('unskilled', `${caster.name} lacks ${skill}. The Judge can add it to the sheet.`).pointingTo(
    'UpdateCharacter',
  );
}

function checkLuck(giver: Character, luck: number): Refusal | undefined {
  const left = present(giver).luck;
  if (left >= luck) return undefined;
  return refuse('not-enough-luck', `${giver.name} has ${left} Luck left. Spend less.`);
}

function cantripTerms(command: FolkMagic, giver: string, skill: number, world: RuleContext) {
  const { character, luck, target = character, curse } = command;
  const caster = world.get(Character, character);
  const dc =
    checkSkill(caster, skill) ??
    checkConsent(target, caster, world) ??
    checkLuck(world.get(Character, giver), luck) ??
    dcOf(command, world);
  if (dc instanceof Refusal) return dc;
  return { caster: character, target, giver, luck, modifier: LUCK_MULTIPLE * (curse ? -luck : luck), dc };
}

class CastCantrip extends withFields(FolkMagic, {
  situation: optional(field.name, 'What will trigger it. A banked cantrip needs one'),
  hasty: optional(field.flag, 'Cast in one action, with a penalty die, on a roll being made now'),
  ready: hinted(
    optional(field.flag, 'If hasty: add it to the next throw that Leyline makes for the target'),
    { rare: true, title: 'For the next throw' },
  ),
}) {}

export const castCantrip = defineTimedCommand({
  ...CANTRIP,
  name: 'CastCantrip',
  summary:
    'Spends Luck at double effect on a Cantrips check: banked for up to a year, or in haste for a roll now.',
  presentation: {
    title: 'Cast a cantrip',
    topic: 'Folk magic',
    keywords: 'luck bless curse',
    use: 'often',
    headlines: [
      ['The cantrip works', 'good', { outcome: 'worked' }],
      ['The cantrip fails', 'warn', { outcome: 'failed' }],
      ['The Luck is wasted', 'bad'],
    ],
    leads: ['modifier'],
  },
  body: CastCantrip,
  doing: 'casting a cantrip',
  begin(command, world) {
    const { character, hasty = false, ready = false, situation = '' } = command;
    if (!hasty && !situation) return invalidField('situation', 'is required, unless the cantrip is `hasty`');
    if (!hasty && ready)
      return invalidField(
        'ready',
        'is for a hasty cantrip; a banked one is readied when its hex is triggered',
      );
    const terms = cantripTerms(command, character, 0, world);
    if (terms instanceof Refusal) return terms;
    const duration = hasty ? ROUND : houseDuration('banked-cantrip', world.rules);
    const form = hasty ? ('hasty' as const) : ('banked' as const);
    return { participants: [character], duration, plan: { ...terms, form, situation, ready, duration } };
  },
});

class WorkHex extends withFields(FolkMagic, {
  situation: required(field.name, 'What triggers it, each time'),
  vessel: required(field.name, 'The tattoo, or the marked or carried object, that holds it'),
  targetPays: rare(optional(field.flag, 'The willing target pays the Luck, and takes part')),
}) {}

export const workHex = defineTimedCommand({
  ...CANTRIP,
  name: 'WorkHex',
  summary: 'Spends days on a permanent hex. If it works, its Luck is gone for good.',
  presentation: {
    title: 'Work a hex',
    topic: 'Folk magic',
    keywords: 'luck curse tattoo permanent',
    grave: true,
    headlines: [
      ['The hex takes hold', 'good', { outcome: 'worked' }],
      ['The hex fails', 'warn', { outcome: 'failed' }],
      ['The Luck is wasted', 'bad'],
    ],
    leads: ['modifier'],
  },
  body: WorkHex,
  doing: 'working a hex',
  alsoDoes: { CastCantrip: true },
  begin(command, world) {
    const { character, target = character, situation, vessel, luck } = command;
    const giver = command.targetPays ? target : character;
    if (!plays(world.caller, giver)) {
      return refuse(
        'forbidden',
        'Only a Judge may spend the Luck of another player’s character. Ask the Judge to send this.',
      );
    }
    const terms = cantripTerms(command, giver, HEX_WORKERS_SKILL, world);
    if (terms instanceof Refusal) return terms;
    const duration = houseDuration('permanent-hex', world.rules);
    const dc = command.dc ?? terms.dc + HEX_DC_PER_LUCK * luck;
    const plan = { ...terms, dc, form: 'permanent' as const, situation, vessel, ready: false, duration };
    return { participants: giver === character ? [character] : [character, giver], duration, plan };
  },
});
