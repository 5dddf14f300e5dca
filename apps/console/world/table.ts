import type {
  AnyView,
  Caller,
  CollectionDescription,
  CommandDescription,
  MirrorSnapshot,
  Rules,
  RulesetDescription,
  World,
  WorldView,
} from '@leyline/client';
import { createContext, use, useSyncExternalStore } from 'react';
import { listAt, textAt } from '../schema/json.js';
import { comparable, inWords } from '../schema/words.js';
import type { Live, LiveState } from './live.js';

/** One seat at one world's game. */
export interface Table {
  readonly world: World;
  /** As of sitting down: `live` has its time and position now, and `rules` its options. */
  readonly settings: Omit<WorldView, 'options' | 'replacedTables'>;
  readonly rules: Rules;
  readonly ruleset: RulesetDescription;
  readonly seat: Pick<Caller, 'id' | 'role' | 'characters'>;
  /** The name of the token that a Judge is looking through. */
  readonly viewingAs?: string;
  readonly live: Live;
}

export const TableContext = createContext<Table | undefined>(undefined);

export function useTable(): Table {
  const table = use(TableContext);
  if (!table) throw new Error('This screen is outside a world.');
  return table;
}

export function useLive<Part>(select: (state: LiveState) => Part): Part {
  const { live } = useTable();
  return useSyncExternalStore(live.subscribe, () => select(live.current()));
}

const LOADING: MirrorSnapshot<AnyView> = { views: new Map(), status: 'loading', truncated: false };
const NONE: MirrorSnapshot<AnyView> = { ...LOADING, status: 'live' };

export function useMirror(kind: string): MirrorSnapshot<AnyView> {
  const exists = collectionOf(useTable(), kind) !== undefined;
  return useLive(({ mirrors }) => mirrors.get(kind) ?? (exists ? LOADING : NONE));
}

export function collectionOf({ ruleset }: Table, kind: string): CollectionDescription | undefined {
  return ruleset.collections.find((each) => each.kind === kind);
}

export function nameOf(view: AnyView): string {
  return textAt(view, 'name') ?? inWords(view.id);
}

/** A command may have been sent with a name, such as a spell's, in place of the id. */
export function viewMeant(
  views: ReadonlyMap<string, AnyView> | undefined,
  given: string,
): AnyView | undefined {
  if (!views || /^[a-z\d_-]*$/.test(given)) return views?.get(given);
  return [...views.values()].find((view) => comparable(nameOf(view)) === comparable(given));
}

export function isJudge({ seat }: Table): boolean {
  return seat.role === 'judge' || seat.role === 'operator';
}

/** A narrator reads what a Judge reads, and changes nothing. */
export function readsAll(table: Table): boolean {
  return isJudge(table) || table.seat.role === 'narrator';
}

export function commandNamed({ ruleset }: Table, name: string): CommandDescription | undefined {
  return ruleset.commands.find((each) => each.name === name);
}

/** A roster's columns are those of CreateCharacter, which a ruleset need not have. */
export function keepsRoster(table: Table): boolean {
  return isJudge(table) && table.ruleset.commands.some(({ name }) => name === 'CreateCharacter');
}

export function readsInFull(table: Table, kind: string, id: string): boolean {
  return (
    kind !== 'character' ||
    readsAll(table) ||
    (table.seat.role === 'player' && table.seat.characters.includes(id))
  );
}

export function commandsAt(table: Table): readonly CommandDescription[] {
  const { ruleset, seat, rules } = table;
  if (isJudge(table)) return ruleset.commands;
  const withheld = listAt(rules.options, 'judgeOnly');
  return ruleset.commands.filter(
    ({ name, role, alsoDoes }) =>
      role === seat.role && ![name, ...alsoDoes].some((act) => withheld.includes(act)),
  );
}

export function creatorOf(table: Table, kind: string): CommandDescription | undefined {
  return commandsAt(table).find(({ creates }) => creates === kind);
}
