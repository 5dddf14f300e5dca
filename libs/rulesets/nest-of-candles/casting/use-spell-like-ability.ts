import { defineCommand, refuse } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { spellLikeAbilities, SpellLikeAbility } from '../binding/spell-like.js';
import { SpellLikeAbilityUsed } from '../binding/vessel-events.js';
import { Character } from '../sheet/character.js';
import { Spell } from '../spells/spell.js';
import { aimedAt } from '../spells/targets.js';
import { castOf, checkTargets, decidedBy, Outcome, SPELL_DICE, SpellBody, workingOf } from './casting.js';

export const useSpellLikeAbility = defineCommand({
  name: 'UseSpellLikeAbility',
  summary: 'Spends one of the day’s uses of an imbued spell.',
  presentation: {
    title: 'Use a spell-like ability',
    topic: 'Casting',
    keywords: 'cast imbued',
    startsFrom: { character: { spellLikeAbilities: true } },
    headlines: [['The ability is used', 'good']],
    leads: ['spell', 'subjects', 'usesLeft'],
  },
  role: 'player',
  body: SpellBody,
  rolls: SPELL_DICE,
  result: Type.Object({ ...SpellLikeAbility.properties, ...Outcome.properties }),
  decide: decidedBy({
    aim(command: SpellBody, world) {
      const character = world.get(Character, command.character);
      const { name, level: spellLevel } = world.get(Spell, command.spell);
      const imbued = spellLikeAbilities(character).find(({ spell }) => spell === command.spell);
      if (!imbued)
        return refuse(
          'not-imbued',
          `${character.name} is not imbued with ${name}. See the spell-like abilities on the sheet.`,
        );
      if (imbued.usesLeft < 1)
        return refuse('no-uses-left', `${character.name} cannot use ${name} again until tomorrow.`);
      return {
        ...workingOf(command, { spellLevel, casterLevel: imbued.casterLevel, ability: 'cha' }, world),
        imbued,
      };
    },
    permit: (working, world) => checkTargets(working, world),
    throw({ imbued, ...working }, world) {
      const casting = castOf(working, world);
      const { spell, casterLevel, usesPerDay } = imbued;
      const used = { spell, casterLevel, usesLeft: imbued.usesLeft - 1 };
      world.record(Character, working.caster, SpellLikeAbilityUsed({ ...used, ...aimedAt(working.targets) }));
      return { casting, reply: { ...used, usesPerDay } };
    },
  }),
});
