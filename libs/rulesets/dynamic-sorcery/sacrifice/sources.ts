import {
  chance,
  defineCommand,
  defineEvent,
  field,
  hinted,
  invalidField,
  Modifier,
  on,
  oneOf,
  optional,
  Refusal,
  refuse,
  required,
  term,
  Warnings,
  withFields,
  type RuleContext,
  type WorldRules,
} from '@leyline/kernel/public';
import { chanceToPass, checkRetry } from '@leyline/mechanics';
import { Type, type Static } from '@sinclair/typebox';
import { changeEnergy, urgeTest, yieldsToUrge } from '../health/energy.js';
import { Character, inPlay } from '../sheet/character.js';
import { acquiring, nextId } from '../sheet/possessions.js';
import { Source, SOURCE_KINDS } from '../sheet/reserves.js';
import { PurchaseDc } from '../spells/spell.js';
import { energyFrom, pointsFor } from './rates.js';

const MOST_SOURCES = 20;
const MOST_SIPHONED = 1000;
const ATTEMPT = 'resisting the urge';

const FATES = {
  bound: 'stayed bound',
  destroyed: 'crumbled',
  departed: 'went home',
  hostile: 'broke free, hostile',
};
const Fate = oneOf(['bound', 'destroyed', 'departed', 'hostile']);

const SourceBound = defineEvent(
  'SourceBound',
  'An item or a summoned creature can be drained.',
  { source: Source, purchaseDc: PurchaseDc },
  {
    shownTo: { owner: ['source', 'purchaseDc'] },
    tell: ({ source }, { subject }) =>
      `${subject} bound ${source.name}, good for ${source.energyLeft} energy.`,
  },
);

const SourceDrained = defineEvent(
  'SourceDrained',
  'A source gave energy, or broke free.',
  { source: Source, energy: Type.Integer(), fate: Fate },
  {
    shownTo: { owner: ['source', 'energy', 'fate'] },
    tell: ({ source, energy, fate }, { subject }) =>
      `${subject} drew ${energy} energy from ${source.name}, which ${FATES[fate]}.`,
  },
);

const SourceReckoned = defineEvent(
  'SourceReckoned',
  'Under amended exchange rates, a source has more or less to give.',
  { source: Source },
  {
    shownTo: { owner: ['source'] },
    tell: ({ source }, { subject }) =>
      `${source.name}, bound by ${subject}, was now good for ${source.energyLeft} energy.`,
  },
);

function revising(character: Character, { source }: { source: Source }): Character {
  const sources = character.sources.map((each) => (each.id === source.id ? { ...each, ...source } : each));
  return { ...character, sources };
}

export const sourceReducers = [
  on(SourceBound, (character: Character, { source }) => ({
    ...acquiring(character, source),
    sources: [...character.sources, { ...source, boundWith: source.hitPoints }],
  })),
  on(SourceDrained, (character: Character, { source, fate }) =>
    fate === 'bound'
      ? revising(character, { source })
      : { ...character, sources: character.sources.filter(({ id }) => id !== source.id) },
  ),
  on(SourceReckoned, revising),
];

/** A creature gives from half of the hit points that it came with. */
function energyIn(
  { kind, hitPoints, boundWith = hitPoints }: Pick<Source, 'kind' | 'hitPoints' | 'boundWith'>,
  rules: WorldRules,
): number {
  const spare = kind === 'item' ? hitPoints : hitPoints - Math.ceil(boundWith / 2);
  return Math.min(hitPoints, energyFrom(kind, Math.max(0, spare), rules));
}

const BINDING = 'binding-sources';

export function sourceTags({ sources }: Character): string[] {
  return sources.length > 0 ? [BINDING] : [];
}

/** For a world whose exchange rates are amended. */
export function reckonSourcesAnew(world: RuleContext, before: WorldRules): void {
  for (const { id, sources } of world.affected(Character, BINDING).filter(({ retired }) => !retired)) {
    for (const source of sources) {
      const energyLeft = energyIn(source, world.rules);
      if (energyLeft !== energyIn(source, before))
        world.record(Character, id, SourceReckoned({ source: { ...source, energyLeft } }));
    }
  }
}

class BindSource extends withFields({
  character: field.ref(Character),
  kind: field.word(SOURCE_KINDS),
  name: field.name,
  hitPoints: required(field.integer(1, 4000), 'A creature’s health is the same'),
  hitDice: optional(field.integer(1, 100), 'Of a creature. By default, 1'),
}) {}

export const bindSource = defineCommand({
  name: 'BindSource',
  summary: 'Readies an arcane item or a summoned creature for a character to drain.',
  presentation: {
    title: 'Bind a source',
    topic: 'Energy',
    keywords: 'item creature siphon',
    use: 'seldom',
    headlines: [['The source is bound', 'plain']],
    leads: ['energyLeft'],
  },
  role: 'judge',
  body: BindSource,
  result: Type.Object({ source: term(), energyLeft: Type.Integer(), purchaseDc: PurchaseDc }),
  decide({ character, kind, name, hitPoints, hitDice }, world) {
    if (kind === 'item' && hitDice !== undefined) return invalidField('hitDice', 'is only for a creature');
    const binder = inPlay(character, world);
    if (binder instanceof Refusal) return binder;
    if (binder.sources.length >= MOST_SOURCES)
      return refuse('too-many-sources', `${binder.name} has ${MOST_SOURCES} sources. Use one up first.`);
    const energyLeft = energyIn({ kind, hitPoints }, world.rules);
    if (energyLeft === 0) return invalidField('hitPoints', 'are too few to give a point of energy');
    const source = { id: nextId(binder, kind, world), kind, name, hitPoints, energyLeft };
    const purchaseDc = 18 + (kind === 'creature' ? (hitDice ?? 1) : 0);
    world.record(Character, character, SourceBound({ source, purchaseDc }));
    return { source: source.id, energyLeft, purchaseDc };
  },
});

class DrainSource extends withFields({
  character: field.actor,
  source: hinted(field.id, {
    suggests: { from: 'character', list: 'sources', key: 'id', label: ['name', 'kind'] },
  }),
  energy: field.integer(1, MOST_SIPHONED),
}) {}

const Drained = Type.Object({
  outcome: oneOf(['success', 'failure', 'balked']),
  energy: Type.Integer(),
  fate: Fate,
});

function sourceFor(
  { name, sources, energy: stored }: Character,
  { source: id, energy }: DrainSource,
): Source | Refusal {
  const source = sources.find((each) => each.id === id);
  if (!source) return refuse('not-found', `${name} has no such source. See the sheet’s sources.`);
  if (source.kind === 'item' && energy > source.energyLeft)
    return refuse('source-spent', `${source.name} has ${source.energyLeft} energy left. Take less.`);
  if (stored.siphoned + energy > MOST_SIPHONED)
    return refuse('too-much-energy', `${name} can hold ${MOST_SIPHONED} siphoned energy. Take less.`);
  return source;
}

function drain(id: string, source: Source, energy: number, world: RuleContext): Static<typeof Drained> {
  if (energy > source.energyLeft) {
    world.record(Character, id, SourceDrained({ source, energy: 0, fate: 'hostile' }));
    return { outcome: 'failure', energy: 0, fate: 'hostile' };
  }
  const hitPoints = Math.max(0, source.hitPoints - pointsFor(source.kind, energy, world.rules));
  const energyLeft = source.energyLeft - energy;
  const spent = source.kind === 'item' ? 'destroyed' : 'departed';
  const fate = energyLeft > 0 ? 'bound' : spent;
  world.record(Character, id, SourceDrained({ source: { ...source, hitPoints, energyLeft }, energy, fate }));
  changeEnergy(id, { siphoned: energy }, 'siphoning', world);
  return { outcome: 'success', energy, fate };
}

export const drainSource = defineCommand({
  name: 'DrainSource',
  summary: 'Draws energy from a bound item or creature. Asking too much of a creature sets it loose.',
  presentation: {
    title: 'Drain a source',
    topic: 'Energy',
    keywords: 'siphon item creature',
    startsFrom: { character: { sources: true } },
    headlines: [
      ['The creature breaks loose', 'bad', { fate: 'hostile' }],
      ['The energy is drawn', 'good', { outcome: 'success' }],
      ['The caster balks', 'warn', { outcome: 'balked' }],
      ['No energy is drawn', 'warn'],
    ],
    leads: ['energy', 'fate'],
  },
  role: 'player',
  body: DrainSource,
  rolls: { urge: { title: 'Save against the urge', sides: 20, rare: true } },
  result: Drained,
  decide(command, world): Static<typeof Drained> | Refusal {
    const sorcerer = world.get(Character, command.character);
    const source = checkRetry(sorcerer, ATTEMPT, world) ?? sourceFor(sorcerer, command);
    if (source instanceof Refusal) return source;
    return yieldsToUrge(sorcerer, world, ATTEMPT)
      ? { outcome: 'balked', energy: 0, fate: 'bound' }
      : drain(sorcerer.id, source, command.energy, world);
  },
  odds: {
    schema: Type.Object({
      modifiers: Type.Array(Modifier),
      success: chance('The energy is drawn', { tone: 'good', extreme: 'best' }),
      warnings: Warnings,
    }),
    of({ character, source, energy }, world) {
      const sorcerer = world.get(Character, character);
      const test = urgeTest(sorcerer, world.rules);
      const modifiers = test?.modifiers ?? [];
      if (sorcerer.sources.some(({ id, energyLeft }) => id === source && energy > energyLeft)) {
        return {
          modifiers,
          success: 0,
          warnings: ['That is more than the creature will give: it will break free, hostile.'],
        };
      }
      return { modifiers, success: test ? chanceToPass(test) : 1, warnings: [] };
    },
  },
});
