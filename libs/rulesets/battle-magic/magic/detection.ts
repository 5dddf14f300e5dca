import {
  Activity,
  defineEvent,
  idOf,
  listed,
  type EventData,
  type RuleContext,
} from '@leyline/kernel/public';
import type { DeedSource } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { Character, spellsOn } from '../sheet/character.js';
import { Spell } from '../spells/spell.js';

export const MagicDetected = defineEvent(
  'MagicDetected',
  'What the character’s spell revealed of another.',
  {
    subject: idOf(Character),
    inUse: Type.Boolean({ description: 'The subject is casting, keeping up or bearing a spell' }),
    spells: Type.Array(idOf(Spell), { description: 'Those whose caster is no stronger' }),
  },
  {
    shownTo: { owner: ['subject', 'inUse', 'spells'] },
    tell({ subject, inUse, spells }, words) {
      const found =
        listed(spells.map((spell) => words.name(Spell, spell))) ||
        (inUse ? 'a stronger caster’s magic' : 'no magic');
      return `${words.subject} detected ${found} about ${words.name(Character, subject)}.`;
    },
  },
);

/** The plan of the casting that a character has under way. Only the Judge may read one, until the attempt is made. */
export function castingUnderWay({ activity }: Character, world: RuleContext): EventData | undefined {
  return activity?.command === 'CastSpell' ? world.get(Activity, activity.activityId).plan : undefined;
}

export function detect(id: string, { caster, level }: DeedSource, world: RuleContext): void {
  const subject = world.get(Character, id);
  const underWay = castingUnderWay(subject, world)?.spell;
  const magics = [
    ...spellsOn(subject),
    ...(typeof underWay === 'string' ? [{ spell: underWay, caster: id }] : []),
  ];
  const pierced = magics.filter((each) => world.get(Character, each.caster).level <= level);
  const spells = [...new Set(pierced.map(({ spell }) => spell))];
  world.record(Character, caster, MagicDetected({ subject: id, inUse: magics.length > 0, spells }));
}
