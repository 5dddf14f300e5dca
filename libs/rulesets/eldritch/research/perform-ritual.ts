import {
  defineTimedCommand,
  Field,
  field,
  nullable,
  oneOf,
  Optional,
  Refusal,
  refuse,
  type Scene,
} from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { checkStigmaOfCaster } from '../ceremony/stigma.js';
import { Character, knows } from '../characters/character.js';
import { LAIR_OF_POWER } from '../places/lair/requirements.js';
import { Aiming } from '../spells/aim.js';
import { levelOfEffect } from '../spells/mastery.js';
import { formOf } from '../spells/reverses.js';
import { spellOf } from '../spells/shade.js';
import { isRitual, Spell } from '../spells/spell.js';
import { effect, EFFECT_ROLLS, releaseSpell } from '../spells/take-effect.js';
import { AimedPlan, aimedPlan, SUNLIGHT } from '../spells/working.js';
import { ANCIENT, BORROWED, PRECIOUS, worth } from './aids.js';
import { checkRoomToKeep } from './creations.js';
import { blankItem, keepItem, nameOf } from './item-work.js';
import {
  conclude,
  fitToResearch,
  Project,
  projectFor,
  projectOdds,
  ProjectResult,
  RESEARCH_ROLLS,
  undertaking,
} from './project.js';
import { spellTerms } from './spell-terms.js';
import { MagicItem } from './state.js';
import { CORRUPT_PURPOSE } from './use-magic-item.js';
import { divinePowerFor } from './worship.js';

const VESSELS = ['scroll', 'ring'] as const;

/** The rituals whose special component can only be divine power. */
const OF_DIVINE_POWER = ['gate', 'holy-word'];

class PerformRitual extends Aiming {
  @Field(field.refByName(Spell)) spell!: string;
  @Optional(field.flag, CORRUPT_PURPOSE) corruptPurpose?: boolean;
  @Optional(field.word(VESSELS), 'Keeps the effect in this, for UseMagicItem')
  store?: (typeof VESSELS)[number];
  @Optional(worth, BORROWED) workshop?: number;
  @Optional(worth, PRECIOUS) preciousMaterials?: number;
  @Optional(field.openWord(), ANCIENT) crafting?: string;
  @Optional(field.openWord(), ANCIENT) knowledge?: string;
  @Optional(field.flag, SUNLIGHT) sunlight?: boolean;
}

function checkRitualist(
  caster: Character,
  spell: Spell,
  { cost, duration }: { cost: number; duration: number },
  { rules }: Scene,
): Refusal | undefined {
  const { name } = caster;
  if (spell.id === LAIR_OF_POWER)
    return refuse('needs-a-lair', `${spell.name} works on a place. Have the Judge send EmpowerLair.`);
  if (!knows(caster, spell))
    return refuse('not-in-repertoire', `${name} does not know ${spell.name}. Send ResearchSpell first.`);
  const power = divinePowerFor(caster, duration, rules);
  if (!OF_DIVINE_POWER.includes(spell.id) || power >= cost) return checkStigmaOfCaster(caster);
  return refuse(
    'no-divine-power',
    `${spell.name} needs ${cost} gp of divine power, and ${name} would have ${power}. A congregation, a blood sacrifice or the Judge’s AdjustDivinePower brings more.`,
  );
}

export const performRitual = defineTimedCommand({
  name: 'PerformRitual',
  summary: 'Works a known spell of level 7 to 9, in a week for each level and by a research throw.',
  role: 'player',
  body: PerformRitual,
  rolls: { ...EFFECT_ROLLS, ...RESEARCH_ROLLS },
  plan: Type.Object({ project: Project, ritual: AimedPlan, store: Type.Optional(oneOf(VESSELS)) }),
  result: Type.Object({
    ...ProjectResult.properties,
    effect,
    item: nullable(MagicItem, { description: 'In which it was stored' }),
  }),
  odds: projectOdds,

  begin(command, world) {
    const { character, corruptPurpose, store } = command;
    const terms = spellTerms('perform-ritual', world.get(Spell, command.spell).level, world.rules);
    const caster = fitToResearch(character, terms.minLevel, world);
    if (caster instanceof Refusal) return caster;
    const form = formOf(command, world);
    if (form instanceof Refusal) return form;
    const { name, level, shade, types } = form.spell;
    if (!isRitual(form.spell))
      return refuse(
        'not-a-ritual',
        `${name} is of level ${level}, and rituals are of 7 to 9. Cast it, or perform its ceremony.`,
      );
    const work = {
      ...terms,
      subject: name,
      types,
      need: { facility: 'workshop', borrowed: command.workshop, level },
      components: terms.cost,
      takesDivinePower: true,
      corruption: shade === 'black' || (shade === 'grey' && corruptPurpose) ? 1 : 0,
    } as const;
    const project =
      checkRitualist(caster, form.spell, terms, world) ??
      (store && checkRoomToKeep(caster)) ??
      projectFor(caster, work, command, world);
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
        item: keepItem(lead, { ...blankItem(store, nameOf(store, `of ${spell.name}`)), powers }, world),
      };
    });
    return { ...result, effect: done?.effect ?? null, item: done?.item ?? null };
  },
});
