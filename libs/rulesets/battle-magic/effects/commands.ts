import { defineCommand, Field, field, Optional, Refusal, refuse, type Scene } from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { checkAwake } from '../casting/readiness.js';
import { Character } from '../characters/character.js';
import { CLOUDKILL } from '../spells/battle-spells.js';
import { Spell } from '../spells/spell.js';
import { Effect, ELEMENTALS, type Elemental } from './effect.js';
import { endEffect, enterPhase, isHeld } from './phases.js';

const Effects = Type.Object({ effects: Type.Array(Effect, { description: 'Those that remain' }) });

export class WhichEffect {
  @Field(field.refByName(Spell)) spell!: string;
  @Optional(field.word(ELEMENTALS), 'Which elemental, of several') element?: Elemental;
}

/** The latest first. */
export function effectsMatching({ effects }: Character, { spell, element }: WhichEffect): Effect[] {
  return effects
    .filter((each) => each.spell === spell && isHeld(each) && (!element || each.element === element))
    .toReversed();
}

function notInEffect({ name }: Character, spell: string, world: Scene): Refusal {
  return refuse(
    'not-in-effect',
    `${name} has no such ${world.get(Spell, spell).name} in effect. See the sheet’s effects.`,
  );
}

class DismissSpell extends WhichEffect {
  @Field(field.actor) character!: string;
}

export const dismissSpell = defineCommand({
  name: 'DismissSpell',
  summary: 'Ends one of the caster’s own spells at will.',
  role: 'player',
  body: DismissSpell,
  result: Effects,
  decide(command, world) {
    const caster = world.get(Character, command.character);
    const matching = checkAwake(caster, world) ?? effectsMatching(caster, command);
    if (matching instanceof Refusal) return matching;
    if (matching.length === 0) return notInEffect(caster, command.spell, world);
    const effect = matching.find(
      ({ dismissible, phase }) => dismissible && phase !== 'hostile' && phase !== 'rampaging',
    );
    if (!effect) {
      return refuse(
        'out-of-control',
        `That spell no longer obeys ${caster.name}. It must run out, be countered, or be ended by the Judge.`,
      );
    }
    endEffect(caster.id, effect, 'dismissed', world);
    return { effects: world.get(Character, caster.id).effects };
  },
});

class EndSpell extends WhichEffect {
  @Field(field.ref(Character), 'Its caster') character!: string;
}

export const endSpell = defineCommand({
  name: 'EndSpell',
  summary: 'Ends a spell for a cause on the field, such as a slain elemental or a touched hallucination.',
  role: 'judge',
  body: EndSpell,
  result: Effects,
  decide(command, world) {
    const caster = world.get(Character, command.character);
    const [effect] = effectsMatching(caster, command);
    if (!effect) return notInEffect(caster, command.spell, world);
    endEffect(caster.id, effect, 'ended', world);
    return { effects: world.get(Character, caster.id).effects };
  },
});

class SteerCloudkill {
  @Field(field.actor) character!: string;
  @Field(field.flag, 'False lets it drift') concentrating!: boolean;
}

export const steerCloudkill = defineCommand({
  name: 'SteerCloudkill',
  summary: 'Starts or stops concentrating on the caster’s clouds.',
  role: 'player',
  body: SteerCloudkill,
  result: Effects,
  decide({ character: id, concentrating }, world) {
    const caster = world.get(Character, id);
    const refusal = checkAwake(caster, world);
    if (refusal) return refusal;
    const clouds = caster.effects.filter(({ spell, phase }) => spell === CLOUDKILL && phase !== 'delayed');
    if (clouds.length === 0) return notInEffect(caster, CLOUDKILL, world);
    const phase = concentrating ? 'active' : 'drifting';
    for (const cloud of clouds) if (cloud.phase !== phase) enterPhase(id, cloud, phase, world);
    return { effects: world.get(Character, id).effects };
  },
});
