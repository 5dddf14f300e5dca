import {
  defineTimedCommand,
  Field,
  field,
  nullable,
  oneOf,
  Optional,
  Refusal,
  refuse,
} from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { checkRoom, gain } from '../holdings/holdings.js';
import { MagicItem } from '../holdings/state.js';
import { Aiming } from '../spells/aim.js';
import { levelOfEffect } from '../spells/mastery.js';
import { formOf } from '../spells/reverses.js';
import { spellOf } from '../spells/shade.js';
import { isRitual, Spell } from '../spells/spell.js';
import { effect, EFFECT_ROLLS, releaseSpell } from '../spells/take-effect.js';
import { AimedPlan, aimedPlan, CORRUPT_PURPOSE } from '../spells/working.js';
import { ANCIENT, BORROWED, PRECIOUS, worth } from './aids.js';
import { blankItem, nameOf } from './item-work.js';
import { LAIR_OF_POWER } from './lair/requirements.js';
import { conclude, Project, projectOdds, ProjectResult, RESEARCH_ROLLS, undertaking } from './project.js';
import { ritualProject } from './ritual.js';

const VESSELS = ['scroll', 'ring'] as const;

class PerformRitual extends Aiming {
  @Field(field.refByName(Spell)) spell!: string;
  @Optional(field.flag, CORRUPT_PURPOSE) corruptPurpose?: boolean;
  @Optional(field.word(VESSELS), 'Keeps the effect in this, for UseMagicItem')
  store?: (typeof VESSELS)[number];
  @Optional(worth, BORROWED) workshop?: number;
  @Optional(worth, PRECIOUS) preciousMaterials?: number;
  @Optional(field.openWord(), ANCIENT) crafting?: string;
  @Optional(field.openWord(), ANCIENT) knowledge?: string;
}

function checkRitual(spell: Spell): Refusal | undefined {
  const { id, name, level } = spell;
  if (id === LAIR_OF_POWER)
    return refuse('needs-a-lair', `${name} works on a place. Have the Judge send EmpowerLair.`);
  if (isRitual(spell)) return undefined;
  return refuse(
    'not-a-ritual',
    `${name} is of level ${level}, and rituals are of 7 to 9. Cast it, or perform its ceremony.`,
  );
}

export const performRitual = defineTimedCommand({
  name: 'PerformRitual',
  summary: 'Works a known spell of level 7 to 9, in a week for each level and by a research throw.',
  role: 'player',
  body: PerformRitual,
  alsoDoes: {
    ScribeScroll: ({ store }) => store === 'scroll',
    CreateMagicItem: ({ store }) => store === 'ring',
  },
  rolls: { ...EFFECT_ROLLS, ...RESEARCH_ROLLS },
  plan: Type.Object({ project: Project, ritual: AimedPlan, store: Type.Optional(oneOf(VESSELS)) }),
  result: Type.Object({
    ...ProjectResult.properties,
    effect,
    item: nullable(MagicItem, { description: 'In which it was stored' }),
  }),
  odds: projectOdds,

  begin(command, world) {
    const { character, store } = command;
    const form = formOf(command, world);
    if (form instanceof Refusal) return form;
    const project =
      checkRitual(form.spell) ??
      (store && checkRoom(world.get(Character, character))) ??
      ritualProject(form.spell, command, world);
    return undertaking(project, { ritual: aimedPlan(character, form), ...(store && { store }) });
  },

  resolve({ project, ritual, store }, world) {
    const { lead, reversed } = ritual;
    const spell = spellOf(ritual, world);
    const caster = world.get(Character, lead);
    const [result, done] = conclude(project, world, () => {
      if (!store) return { effect: releaseSpell(ritual, levelOfEffect(caster, spell, world), world) };
      const powers = [{ spell: spell.id, reversed, level: caster.level, use: 'once' as const }];
      return {
        item: gain(
          lead,
          { ...blankItem(store, nameOf(store, `of ${spell.name}`)), powers },
          { cause: 'made' },
          world,
        ),
      };
    });
    return { ...result, effect: done?.effect ?? null, item: done?.item ?? null };
  },
});
