import type { TObject, TSchema } from '@sinclair/typebox';
import { fieldsOf, schemaOf } from '../input/body.js';
import { CHARACTER } from '../kind.js';
import type { CommandSignature } from '../model/signature.js';
import { capitalized } from '../phrases.js';
import type { Condition, Headline, Verdict } from '../presentation/declarations.js';
import { keywordOf, KEYWORDS, variantsOf } from '../presentation/hints.js';
import { diceOf, nameInWords, titleOf } from '../presentation/titles.js';
import { REFERS_TO } from '../schema.js';
import { ownValue } from '../records.js';
import type { Readable, Ruleset } from './ruleset.js';

// What a ruleset declares for a console, with a default for all that it leaves unsaid.

const MOST_COLUMNS = 4;

/** The fields of a body that name an aggregate, or several. */
export function referencesOf({ body }: CommandSignature) {
  const { properties, required = [] } = schemaOf(body);
  return Object.entries(properties).flatMap(([field, schema]) => {
    const kind = keywordOf(schema, REFERS_TO);
    return typeof kind === 'string' ? { kind, field, isRequired: required.includes(field) } : [];
  });
}

function startsOf(
  command: CommandSignature,
  { models }: Ruleset,
): { kind: string; field: string; when: Condition }[] {
  const hasView = (kind: string) => models.get(kind)?.collection !== undefined;
  const references = referencesOf(command);
  const declared = command.presentation?.startsFrom;
  const needed = references.filter(({ isRequired }) => isRequired);
  return references.flatMap(({ kind, field }) => {
    const isFirst = needed.find((each) => each.kind === kind)?.field === field;
    const when = declared ? ownValue(declared, field) : isFirst && {};
    const inPlay = kind === CHARACTER && command.role === 'player' && { retired: false };
    return when && hasView(kind) ? { kind, field, when: { ...inPlay, ...when } } : [];
  });
}

/** A test of events is a headline of its own, which holds of no result, since a result has no `events`. */
function headlinesOf(headlines: readonly Headline[]) {
  const underEvents = (condition: Condition): Condition => ({
    events: true,
    ...Object.fromEntries(Object.entries(condition).map(([path, match]) => [`events.${path}`, match])),
  });
  return headlines.flatMap(([text, tone, when = {}, byEvents]) =>
    (byEvents ? [underEvents(byEvents), when] : [when]).map((each) => ({ text, tone, when: each })),
  );
}

function extremeOf(odds: TObject | undefined, extreme: 'best' | 'worst'): string | undefined {
  const fields = Object.entries(odds?.properties ?? {});
  return fields.find(([, field]) => keywordOf(field, KEYWORDS.extreme) === extreme)?.[0];
}

function collectionTitle({ collection }: Pick<Readable, 'collection'>): string {
  return collection.presentation?.title ?? nameInWords(collection.path);
}

function topicOf(command: CommandSignature, { models }: Ruleset): string {
  const collection = models.get(referencesOf(command)[0]?.kind ?? '')?.collection;
  return command.presentation?.topic ?? (collection ? collectionTitle({ collection }) : 'Other');
}

function createdBy({ name, presentation }: CommandSignature, { readables }: Ruleset): string | undefined {
  const isNamedFor = (kind: string) => ['Create', 'Define'].some((verb) => name === verb + capitalized(kind));
  return presentation?.creates ?? readables.map(({ model }) => model.kind.name).find(isNamedFor);
}

export function presentedCommand(command: CommandSignature, ruleset: Ruleset) {
  const {
    keywords = '',
    use = 'sometimes',
    grave = false,
    headlines = [],
    leads = [],
  } = command.presentation ?? {};
  const isPatch = [...fieldsOf(command.body.prototype).values()].some(({ patches }) => patches);
  return {
    title: titleOf(command),
    shortTitle: command.presentation?.shortTitle ?? titleOf(command),
    topic: topicOf(command, ruleset),
    keywords: keywords.split(' ').filter(Boolean),
    use,
    grave,
    startsFrom: startsOf(command, ruleset),
    edits: isPatch ? referencesOf(command).find(({ isRequired }) => isRequired)?.kind : undefined,
    creates: createdBy(command, ruleset),
    ends: command.presentation?.ends,
    dice: diceOf(command),
    headlines: headlinesOf(headlines),
    leads: [...leads],
    best: extremeOf(command.odds?.schema, 'best'),
    worst: extremeOf(command.odds?.schema, 'worst'),
  };
}

/** A number, a word of a closed list, or the id of something else. */
function fitsACell(field: TSchema): boolean {
  return variantsOf(field).some(
    (each) => each.type === 'integer' || ['const', 'enum', REFERS_TO].some((keyword) => keyword in each),
  );
}

export function presentedCollection({ model, collection }: Readable) {
  const { properties } = collection.schema;
  const has = (field: string) => Object.hasOwn(properties, field);
  const gauges = model.gauges.map(({ name }) => name).filter(has);
  const facts = Object.entries(properties).flatMap(([name, field]) =>
    name !== 'id' && fitsACell(field) ? name : [],
  );
  const {
    summary = [],
    columns = (gauges.length > 0 ? gauges : facts).slice(0, MOST_COLUMNS),
    leads = [],
    effects = [],
    residence,
    marks = [],
    meters = [],
    watch = gauges,
    turningPoints = [],
  } = collection.presentation ?? {};
  const ofEveryCharacter = Object.entries({ retired: 'Retired', activity: 'Busy' })
    .filter(([field]) => model.kind.name === CHARACTER && has(field))
    .map(([field, title]): Verdict => [title, 'plain', { [field]: true }]);
  return {
    title: collectionTitle({ collection }),
    summary: [...summary],
    columns: [...columns],
    leads: [...(model.kind.name === CHARACTER && has('activity') ? ['activity'] : []), ...leads],
    effects: effects.map(({ list, source = [] }) => ({ list, source: [...source] })),
    residence,
    marks: [...marks, ...ofEveryCharacter].map(([title, tone, when = {}]) => ({ title, tone, when })),
    meters: [...meters],
    watch: [...watch],
    turningPoints: [...turningPoints],
  };
}

export function presentedRuleset(ruleset: Ruleset) {
  const commands = [...ruleset.commands.values()];
  const { mainAct, topics = [] } = ruleset.definition.presentation ?? {};
  const inUse = commands.map((command) => topicOf(command, ruleset));
  const ofPlayers = commands.filter(({ role }) => role === 'player');
  return {
    topics: [...new Set([...topics.filter((topic) => inUse.includes(topic)), ...inUse])],
    mainAct: mainAct ?? (ofPlayers.find(({ odds }) => odds) ?? ofPlayers[0])?.name,
  };
}
