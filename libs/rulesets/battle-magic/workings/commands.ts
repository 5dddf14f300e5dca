import {
  defineCommand,
  field,
  optional,
  rare,
  refuse,
  required,
  withFields,
  type Command,
  type Refusal,
  type RuleContext,
} from '@leyline/kernel/public';
import { DEED_ROLLS, endEffect, isLaid } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { effects } from '../effects/effects.js';
import { Character, effectsShown, workingsOf } from '../sheet/character.js';
import { EffectView, ELEMENTALS, isWorking, type Working } from '../sheet/effect.js';
import { Spell } from '../spells/spell.js';
import { enterPhase, isHeld, obeys } from './phases.js';

const Remaining = Type.Object({ effects: Type.Array(EffectView, { description: 'Those that remain' }) });

const remaining = (id: string, world: RuleContext) => ({ effects: effectsShown(world.get(Character, id)) });

export class WhichEffect extends withFields({
  spell: field.refByName(Spell),
  element: rare(optional(field.word(ELEMENTALS), 'Which elemental, of several')),
}) {}

/** The latest first. */
export function workingsMatching(caster: Character, { spell, element }: WhichEffect): Working[] {
  return workingsOf(caster)
    .filter((each) => each.spell === spell && isHeld(each) && (!element || each.element === element))
    .toReversed();
}

function notInEffect({ name }: Character, spell: string, world: RuleContext): Refusal {
  return refuse(
    'not-in-effect',
    `${name} has no such ${world.get(Spell, spell).name} in effect. See the sheet’s effects.`,
  );
}

class DismissSpell extends withFields(WhichEffect, { character: field.actor }) {}

export const dismissSpell = defineCommand({
  name: 'DismissSpell',
  summary: 'Ends one of the caster’s own spells at will.',
  presentation: {
    title: 'Dismiss a spell',
    topic: 'Casting',
    keywords: 'end cancel stop',
    startsFrom: { character: { effects: true } },
    headlines: [['The spell is dismissed', 'plain']],
  },
  role: 'player',
  body: DismissSpell,
  alsoDoes: { EndEffect: true },
  result: Remaining,
  decide(command, world) {
    const caster = world.get(Character, command.character);
    const matching = workingsMatching(caster, command);
    if (matching.length === 0) return notInEffect(caster, command.spell, world);
    const effect = matching.find(obeys);
    if (!effect) {
      return refuse(
        'out-of-control',
        `That spell no longer obeys ${caster.name}. It must run out, be countered, or be ended by the Judge.`,
      );
    }
    effects.end(caster.id, effect, { ending: 'dismissed' }, world);
    return remaining(caster.id, world);
  },
});

class EndSpell extends withFields(WhichEffect, { character: required(field.ref(Character), 'Its caster') }) {}

export const endSpell = defineCommand({
  name: 'EndSpell',
  summary: 'Ends a spell for a cause on the field, such as a slain elemental or a touched hallucination.',
  presentation: {
    title: 'End a spell on the field',
    topic: 'Casting',
    keywords: 'slain elemental cancel',
    startsFrom: { character: { effects: true } },
    headlines: [['The spell has ended', 'plain']],
  },
  role: 'judge',
  body: EndSpell,
  result: Remaining,
  decide(command, world) {
    const caster = world.get(Character, command.character);
    const [effect] = workingsMatching(caster, command);
    if (!effect) return notInEffect(caster, command.spell, world);
    effects.end(caster.id, effect, { ending: 'ended' }, world);
    return remaining(caster.id, world);
  },
});

class SteerCloudkill extends withFields({
  character: field.actor,
  concentrating: required(field.flag, 'If not, it drifts'),
}) {}

export const steerCloudkill = defineCommand({
  name: 'SteerCloudkill',
  summary: 'Starts or stops concentrating on the caster’s clouds.',
  presentation: {
    title: 'Steer a cloudkill',
    topic: 'Casting',
    keywords: 'concentrate drift',
    use: 'seldom',
    startsFrom: { character: { 'effects.*.spell': 'cloudkill' } },
    headlines: [['The cloud obeys', 'plain']],
  },
  role: 'player',
  body: SteerCloudkill,
  result: Remaining,
  decide({ character: id, concentrating }, world) {
    const caster = world.get(Character, id);
    const clouds = workingsOf(caster).filter(({ behaves }) => behaves === 'steered');
    if (clouds.length === 0)
      return refuse('not-in-effect', `${caster.name} has no cloud to steer. See the sheet’s effects.`);
    for (const cloud of clouds) enterPhase(id, cloud, concentrating ? 'active' : 'drifting', world);
    return remaining(id, world);
  },
});

export const endAnyEffect: Command = {
  ...endEffect(effects, {
    spell: Spell,
    offered: { byPlayer: { dismissible: true } },
    rolls: { coma: { title: 'Coma', sides: 6, count: 1, rare: true }, ...DEED_ROLLS },
    needs: ['action'],
    isDismissible: (effect) =>
      isWorking(effect) ? isHeld(effect) && obeys(effect) : isLaid(effect) && effect.dismissible,
  }),
  alsoDoes: { DismissSpell: true },
};
