import type { AnyView, CollectionDescription, Json, Schema } from '@leyline/client';
import { createContext, use, useMemo } from 'react';
import { textAt } from '../schema/json.js';
import { idsIn } from '../schema/shapes.js';
import { comparable, inWords } from '../schema/words.js';
import { collectionOf, nameOf, readsAll, useMirror, useTable } from '../world/table.js';
import { useActivities } from '../world/use-activities.js';
import { told } from './suggestions.js';

export interface Choice {
  readonly id: string;
  readonly name: string;
  readonly note: string;
}

/** The whole draft of the form, since the choices for one field depend on who acts. */
export const DraftContext = createContext<Json>({});

export const SchemaContext = createContext<Schema>({});

const byName = new Intl.Collator('en', { numeric: true });

/** The line that its ruleset puts under its name. */
function noteOn(view: AnyView, collection: CollectionDescription | undefined, isOnSheet: boolean): string {
  const summary = collection ? told(collection.schema, view, collection.summary, (_, id) => inWords(id)) : [];
  return [...(isOnSheet ? ['On the sheet'] : []), ...summary].join(' · ');
}

/** What a picker offers. Those on the acting character's sheet, such as the spells that it knows, come first. */
export function useChoices(kind: string, path: string): Choice[] {
  const table = useTable();
  const { views } = useMirror(kind);
  const characters = useMirror('character').views;
  const activities = useActivities();
  const actor = characters.get(textAt(use(DraftContext), 'character') ?? '');
  const chosen = textAt(use(DraftContext), path);
  const isActor = path === 'character';
  const sheet = isActor || kind === 'character' ? undefined : actor;

  const listed = useMemo(() => {
    const onSheet = new Set(idsIn(collectionOf(table, 'character')?.schema ?? {}, sheet, kind));
    const mayAct = ({ id }: AnyView) => !isActor || readsAll(table) || table.seat.characters.includes(id);
    return [...views.values()]
      .filter((view) => (view.retired !== true || view.id === chosen) && mayAct(view))
      .map((view) => ({
        id: view.id,
        name: nameOf(view),
        note: noteOn(view, collectionOf(table, kind), onSheet.has(view.id)),
      }))
      .sort(
        (a, b) => Number(onSheet.has(b.id)) - Number(onSheet.has(a.id)) || byName.compare(a.name, b.name),
      );
  }, [table, views, sheet, kind, isActor, chosen]);

  if (kind !== 'activity') return listed;
  return activities.map(({ id, command, characters: ids }) => ({
    id,
    name: command,
    note: ids
      .flatMap((each) => characters.get(each) ?? [])
      .map(nameOf)
      .join(', '),
  }));
}

export function matching<Named extends { id: string; name: string }>(
  all: readonly Named[],
  search: string,
): Named[] {
  const wanted = comparable(search);
  return all.filter(({ id, name }) => comparable(name).includes(wanted) || id.includes(wanted));
}

/** Those whose whole name is the text. An id does not count, since it is often the beginning of another's name. */
export function named(choices: readonly Choice[], text: string): Choice[] {
  const wanted = comparable(text);
  return choices.filter(({ name }) => comparable(name) === wanted);
}
