import { commandSchema, idFromName, type Ruleset } from '@leyline/kernel';
import type { Step } from './random-play.fixture.js';

/** In a character's names, labels and reasons, which no one else can come to share. */
export const ownMark = (character: string) => `Zq${character.replace(/\W/g, '')}Own`;
/** In all other text about it, such as the name of an item, which it may give away. */
export const thingMark = (character: string) => `Zq${character.replace(/\W/g, '')}Thing`;

/** By the published schema alone, and not by what an erasure takes for free text. */
function isFree(schema: any): boolean {
  return schema?.type === 'string' && schema.maxLength >= 200 && !schema['x-refers-to'];
}

function marked(given: any, value: any, mark: (field: string) => string, field = ''): any {
  const schema = given?.anyOf?.[0] ?? given;
  if (typeof value === 'string') return isFree(schema) ? `${value.slice(0, 150)} ${mark(field)}` : value;
  if (Array.isArray(value)) return value.map((item) => marked(schema?.items, item, mark, field));
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).map(([key, each]) => [
    key,
    marked(schema?.properties?.[key], each, mark, key),
  ]);
  return Object.fromEntries(entries);
}

/** The steps, with a mark in each text that says whom it is about, and with labels. Ids stay free of marks. */
export function withMarks(ruleset: Ruleset, steps: readonly Step[]): Step[] {
  return steps.map(({ name, body }, index) => {
    const isSheet = ['CreateCharacter', 'UpdateCharacter'].includes(name);
    const id = name === 'CreateCharacter' ? (body.id ?? idFromName(body.name, 'character')) : body.character;
    if (id === undefined) return { name, body };
    const schema = commandSchema(ruleset.commands.get(name)!);
    const optional = ['name', 'reason', 'victim'].filter(
      (key) => index % 2 === 0 && isFree(schema.properties[key]),
    );
    const filled = { ...Object.fromEntries(optional.map((key) => [key, `Text ${index}`])), ...body };
    const isOwn = (field: string) =>
      field === 'reason' || (field === 'name' && (isSheet || name === 'LeaveCorpse'));
    return {
      name,
      body: {
        ...marked(schema, filled, (field) => (isOwn(field) ? ownMark(id) : thingMark(id))),
        ...(name === 'CreateCharacter' && { id }),
        ...(isSheet && { labels: { account: `${ownMark(id)}${index}`, [ownMark(id)]: 'yes' } }),
      },
    };
  });
}

/** Each string of a value, keys too, with its path. */
export function stringsIn(value: unknown, path = ''): [path: string, text: string][] {
  if (typeof value === 'string') return [[path, value]];
  if (typeof value !== 'object' || value === null) return [];
  if (Array.isArray(value)) return value.flatMap((item) => stringsIn(item, path));
  return Object.entries(value).flatMap(([key, each]): [string, string][] => [
    [path, key],
    ...stringsIn(each, `${path}.${key}`),
  ]);
}
