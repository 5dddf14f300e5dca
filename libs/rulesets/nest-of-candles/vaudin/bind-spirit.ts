import {
  checkInPlay,
  defineCommand,
  field,
  hinted,
  optional,
  quote,
  range,
  Refusal,
  refuse,
  required,
  sameName,
  withFields,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { checkHas } from '../effects/effects.js';
import { Character, inPlay } from '../sheet/character.js';
import { Spirit } from '../sheet/service.js';
import { HIGHEST_SPELL } from '../spells/spell.js';
import { letGo } from './holding.js';
import { AS_VAUDIN, highestVaudinSpell } from './service.js';
import { SpiritBound, SpiritReleased } from './spirit-events.js';

/** The spell levels that the vaudin has reached and has no spirit for. */
export function openSpiritLevels(vaudin: Character): number[] {
  const taken = vaudin.spirits.map(({ spellLevel }) => spellLevel);
  return range(1, highestVaudinSpell(vaudin)).filter((level) => !taken.includes(level));
}

export function boundSpirit(vaudin: Character, name: string): Spirit | Refusal {
  return (
    vaudin.spirits.find((spirit) => sameName(spirit.name, name)) ??
    refuse(
      'not-found',
      `${vaudin.name} has no task spirit ${quote(name)}. The Judge can bind one.`,
    ).pointingTo('BindTaskSpirit')
  );
}

class OfSpirit extends withFields({
  character: field.ref(Character),
  spirit: hinted(required(field.name, 'Its name'), {
    suggests: { from: 'character', list: 'vaudin.spirits', key: 'name' },
  }),
}) {}

class BindTaskSpirit extends withFields(OfSpirit, {
  spellLevel: optional(field.integer(1, HIGHEST_SPELL), 'By default, the highest that has no spirit'),
}) {}

export const bindTaskSpirit = defineCommand({
  name: 'BindTaskSpirit',
  summary: 'Records that a vaudin found a task spirit and came to terms: one for each spell level reached.',
  presentation: {
    title: 'Bind a task spirit',
    topic: 'Vaudin',
    keywords: 'find recruit',
    startsFrom: { character: { 'vaudin.openSpiritLevels': true } },
    headlines: [['The spirit serves', 'good']],
    leads: ['name'],
  },
  role: 'judge',
  body: BindTaskSpirit,
  result: Spirit,
  decide({ character: id, spirit: name, spellLevel: asked }, world) {
    const vaudin = world.get(Character, id);
    const refusal = checkInPlay(vaudin) ?? checkHas(id, AS_VAUDIN, world);
    if (refusal) return refusal;
    if (vaudin.spirits.some((each) => sameName(each.name, name))) {
      return refuse(
        'already-exists',
        `${vaudin.name} has a task spirit ${quote(name)}. Choose another name.`,
      );
    }
    const open = openSpiritLevels(vaudin);
    const spellLevel = open.findLast((level) => level === (asked ?? level));
    if (spellLevel === undefined) {
      return refuse(
        'no-room-for-spirit',
        `${vaudin.name} may have one task spirit for each spell level reached. Open now: ${open.join(', ') || 'none'}.`,
      );
    }
    const spirit = { name, spellLevel, hitDice: vaudin.level, task: null };
    world.record(Character, id, SpiritBound({ spirit }));
    return spirit;
  },
});

export const releaseTaskSpirit = defineCommand({
  name: 'ReleaseTaskSpirit',
  summary: 'Ends a task spirit’s service, and leaves its spell level open for another.',
  presentation: {
    title: 'Release a task spirit',
    topic: 'Vaudin',
    keywords: 'dismiss',
    use: 'seldom',
    grave: true,
    startsFrom: { character: { 'vaudin.spirits': true } },
    headlines: [['The spirit is released', 'plain']],
  },
  role: 'judge',
  body: OfSpirit,
  result: Type.Object({ spellLevel: Type.Integer() }),
  decide({ character: id, spirit: name }, world) {
    const vaudin = inPlay(id, world);
    const spirit = vaudin instanceof Refusal ? vaudin : boundSpirit(vaudin, name);
    if (spirit instanceof Refusal) return spirit;
    letGo(id, spirit.name, world);
    world.record(Character, id, SpiritReleased({ spirit: spirit.name }));
    return { spellLevel: spirit.spellLevel };
  },
});
