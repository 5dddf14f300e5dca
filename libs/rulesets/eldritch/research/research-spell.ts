import {
  defineTimedCommand,
  field,
  idOf,
  invalidField,
  judgeOnly,
  nullable,
  oneOf,
  optional,
  quote,
  rare,
  Refusal,
  refuse,
  required,
  term,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { corruptionWarnings } from '../corruption/warnings.js';
import { SpellDefined } from '../spells/events.js';
import { checkLearner, corruptionToLearn, learn } from '../spells/learn-spell.js';
import { shaded } from '../spells/shade.js';
import { HIGHEST_RITUAL, isRitual, Spell } from '../spells/spell.js';
import { checkLevelToLearn, checkRoomToLearn } from '../study/repertoire-limits.js';
import { SHADES, SPELL_TYPES } from '../words/magic.js';
import { InLibrary } from './aids.js';
import { spellTerms } from './costs.js';
import { changeFacility } from './facilities.js';
import {
  checkResearcher,
  conclude,
  oddsOfProject,
  PROJECT,
  Project,
  projectFor,
  ProjectOdds,
  ProjectResult,
  undertaking,
} from './project.js';
import { shadeByChecklist, TRAITS } from './shade-checklist.js';

const SHARE_KEPT_AS_NOTES = 10;

class ResearchSpell extends withFields(InLibrary, {
  spell: optional(field.refByName(Spell), 'One that the world has'),
  name: judgeOnly(optional(field.name, 'Of a new spell, which only the Judge allows')),
  level: judgeOnly(optional(field.integer(1, HIGHEST_RITUAL), 'Of the new spell')),
  types: judgeOnly(optional(field.listOf(field.word(SPELL_TYPES), SPELL_TYPES.length), 'Of the new spell')),
  traits: judgeOnly(
    rare(optional(field.listOf(field.word(TRAITS), TRAITS.length), 'With its types, they decide its shade')),
  ),
}) {}

const Sought = Type.Object({
  id: nullable(idOf(Spell), { description: 'Null for a new one' }),
  name: Type.String(),
  level: Type.Integer(),
  shade: oneOf(SHADES),
  types: Type.Array(oneOf(SPELL_TYPES)),
  reason: Type.Optional(term()),
});
type Sought = Static<typeof Sought>;

const Shading = Type.Object({
  shade: oneOf(SHADES),
  shadeReason: Type.Optional(term({ description: 'What in the checklist gave a new spell its shade' })),
});

function shadingOf(sought: Sought, { rules }: RuleContext): Static<typeof Shading> {
  return {
    shade: shaded(asSpell(sought), rules).shade,
    ...(sought.reason && { shadeReason: sought.reason }),
  };
}

function soughtBy(
  { spell, name, level, types, traits }: ResearchSpell,
  world: RuleContext,
): Sought | Refusal {
  if (spell !== undefined) {
    if (name ?? level ?? types ?? traits)
      return invalidField(
        'spell',
        'must be left out for a new spell, which name, level, types and traits describe',
      );
    const known = world.get(Spell, spell);
    return {
      id: known.id,
      name: known.name,
      level: known.level,
      shade: known.shade,
      types: [...known.types],
    };
  }
  if (name === undefined)
    return invalidField('spell', 'is required, or else the name and level of a new spell');
  if (level === undefined) return invalidField('level', 'is required for a new spell');
  const other = world.named(Spell, name);
  if (other)
    return refuse(
      'already-exists',
      `${quote(name)} already stands for ${other.name}. Research that spell, or choose another name.`,
    );
  const distinct = [...new Set(types)];
  return {
    id: null,
    name,
    level,
    types: distinct,
    ...shadeByChecklist(distinct, traits ?? []),
  };
}

/** For the rules of learning, which ask about a spell that may not exist yet. */
function asSpell({ id, name, level, shade, types }: Sought): Spell {
  return {
    id: id ?? '',
    name,
    level,
    shade,
    types,
    shadeLabelled: false,
    labelledTypes: [],
    effects: [],
    leftToJudge: null,
    listed: false,
  };
}

/** Another spell may have taken the name during the weeks of research, so this one is then numbered. */
function define({ name: wanted, level, shade, types }: Sought, world: RuleContext): Spell {
  for (let number = 1; ; number++) {
    const name = number === 1 ? wanted : `${[...wanted.matchAll(/./gu)].slice(0, 190).join('')} ${number}`;
    const id = world.newId(Spell, { name });
    if (id instanceof Refusal || world.named(Spell, name) || world.named(Spell, id)) continue;
    return world.record(Spell, id, SpellDefined({ name, level, shade, types }));
  }
}

export const researchSpell = defineTimedCommand({
  ...PROJECT,
  name: 'ResearchSpell',
  summary: 'Learns a spell or a ritual with no text or teacher, or invents a new one, by a research throw.',
  presentation: {
    title: 'Research a spell',
    topic: 'Research',
    keywords: 'learn invent library',
    headlines: [
      ['The spell is learned', 'good', { outcome: 'success' }],
      ['The research fails', 'warn'],
    ],
    leads: ['spell', 'cost'],
  },
  body: ResearchSpell,
  doing: 'researching a spell',
  withSpell: { doing: 'researching', at: 'sought.id' },
  plan: Type.Object({ project: Project, sought: Sought }),
  result: Type.Object({
    ...ProjectResult.properties,
    spell: nullable(idOf(Spell), { description: 'Null if a new one was not achieved' }),
    ...Shading.properties,
  }),
  odds: {
    schema: Type.Object({ ...ProjectOdds.properties, ...Shading.properties }),
    of({ project, sought }, world) {
      const points = corruptionToLearn(shaded(asSpell(sought), world.rules));
      const taint = corruptionWarnings(world.get(Character, project.character), points);
      const warnings = taint.map((warning) => `If it succeeds, ${warning}`);
      return { ...oddsOfProject(project, world, warnings), ...shadingOf(sought, world) };
    },
  },

  begin(command, world) {
    const { rules } = world;
    const sought = soughtBy(command, world);
    if (sought instanceof Refusal) return sought;
    const spell = asSpell(sought);
    const { name, level, types } = spell;
    const task = sought.id === null ? 'create-spell' : 'research-spell';
    const terms = spellTerms(isRitual(spell) ? 'learn-ritual' : task, level, rules);
    const researcher = world.get(Character, command.character);
    const project =
      checkResearcher(researcher.id, terms.minLevel, world) ??
      checkLearner(researcher, spell) ??
      (isRitual(spell) ? undefined : checkLevelToLearn(researcher, spell, rules)) ??
      checkRoomToLearn(researcher, spell, rules) ??
      projectFor(command, { ...terms, subject: name, types, facility: 'library' }, world);
    return undertaking(project, { sought });
  },

  resolve({ project, sought }, world) {
    const { character, inOwnFacility, outlay } = project;
    const [result, learned] = conclude(project, world, () => {
      const spell = sought.id === null ? define(sought, world) : world.get(Spell, sought.id);
      if (inOwnFacility)
        changeFacility(character, 'library', Math.floor(outlay.cost / SHARE_KEPT_AS_NOTES), world);
      if (!checkLearner(world.get(Character, character), spell)) learn(character, spell, world);
      return spell.id;
    });
    return { ...result, spell: learned ?? sought.id, ...shadingOf(sought, world) };
  },
});

class ResearchItem extends withFields(InLibrary, { name: required(field.name, 'What the item is called') }) {}

export const researchItem = defineTimedCommand({
  ...PROJECT,
  name: 'ResearchItem',
  summary: 'Studies a found magic item. If the throw succeeds, the Judge tells what it does.',
  presentation: {
    title: 'Research a magic item',
    topic: 'Research',
    keywords: 'identify library',
    use: 'seldom',
    headlines: [
      ['The item is understood', 'good', { outcome: 'success' }],
      ['The research fails', 'warn'],
    ],
    leads: ['subject', 'cost'],
  },
  body: ResearchItem,
  doing: 'researching an item',
  plan: Type.Object({ project: Project }),
  result: ProjectResult,
  begin(command, world) {
    const terms = spellTerms('identify-item', 1, world.rules);
    const project =
      checkResearcher(command.character, terms.minLevel, world) ??
      projectFor(command, { ...terms, subject: command.name, facility: 'library' }, world);
    return undertaking(project, {});
  },
  resolve: ({ project }, world) => conclude(project, world, () => null)[0],
});
