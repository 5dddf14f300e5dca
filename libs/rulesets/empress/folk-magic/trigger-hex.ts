import {
  defineCommand,
  field,
  hinted,
  isJudge,
  optional,
  quantity,
  Refusal,
  refuse,
  required,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { effects, readyLuck } from '../effects/effects.js';
import { HexTriggered } from '../effects/luck.js';
import { Character, ownCharacter } from '../sheet/character.js';
import { hexesOn, type Hex } from '../sheet/effect.js';

class LiftHex extends withFields({
  character: required(field.ref(Character), 'Who bears it'),
  number: hinted(required(field.integer(1, Number.MAX_SAFE_INTEGER), 'From `hexes` on the sheet'), {
    title: 'Hex',
    suggests: { from: 'character', list: 'hexes', key: 'number', label: ['situation', 'vessel'] },
  }),
}) {}

function hexBorne({ character, number }: LiftHex, world: RuleContext): Hex | Refusal {
  const bearer = ownCharacter(character, world);
  if (bearer instanceof Refusal) return bearer;
  return (
    hexesOn(bearer).find((hex) => hex.number === number) ??
    refuse('no-such-hex', `${bearer.name} bears no hex numbered ${number}. See the hexes on the sheet.`)
  );
}

const HexModifier = Type.Object({ modifier: quantity('modifier') });

class TriggerHex extends withFields(LiftHex, {
  ready: hinted(optional(field.flag, 'Add it to the next throw that Leyline makes for the character'), {
    rare: true,
    title: 'For the next throw',
  }),
}) {}

export const triggerHex = defineCommand({
  name: 'TriggerHex',
  summary:
    'Says that the situation of a hex has come. A banked cantrip is then spent; a permanent hex stays.',
  presentation: {
    title: 'Trigger a hex',
    topic: 'Folk magic',
    keywords: 'cantrip luck curse',
    startsFrom: { character: { hexes: true } },
    headlines: [['The hex takes effect', 'plain']],
    leads: ['modifier'],
  },
  role: 'player',
  body: TriggerHex,
  result: HexModifier,
  decide(command, world) {
    const hex = hexBorne(command, world);
    if (hex instanceof Refusal) return hex;
    if (hex.modifier < 0 && !isJudge(world.caller))
      return refuse('forbidden', 'Only a Judge may say when a curse strikes.');
    world.record(Character, command.character, HexTriggered({ hex }));
    if (command.ready) readyLuck(command.character, hex.modifier, hex.until, world);
    return { modifier: hex.modifier };
  },
});

export const liftHex = defineCommand({
  name: 'LiftHex',
  summary: 'Ends a hex on the Judge’s word, as when its vessel is lost. No Luck comes back.',
  presentation: {
    title: 'Lift a hex',
    topic: 'Folk magic',
    keywords: 'remove curse',
    use: 'seldom',
    grave: true,
    startsFrom: { character: { hexes: true } },
    ends: { list: 'hexes', fills: { number: 'number' } },
    headlines: [['The hex is lifted', 'plain']],
  },
  role: 'judge',
  body: LiftHex,
  result: HexModifier,
  decide(command, world) {
    const hex = hexBorne(command, world);
    if (hex instanceof Refusal) return hex;
    effects.end(command.character, hex, { ending: 'ended' }, world);
    return { modifier: hex.modifier };
  },
});
