import type {
  AnyView,
  Caller,
  CollectionDescription,
  CommandDescription,
  Rules,
  RulesetDescription,
  World,
  WorldView,
} from '@leyline/client';
import { createContext, use, useSyncExternalStore } from 'react';
import { listAt, textAt } from '../schema/json.js';
import type { Mirror, Reflection, Shelf } from './mirror.js';

/** One seat at one world's game. */
export interface Table {
  readonly world: World;
  /** As of sitting down: the mirror has its time and position now, and `rules` its options. */
  readonly settings: Omit<WorldView, 'options' | 'replacedTables'>;
  readonly rules: Rules;
  readonly ruleset: RulesetDescription;
  readonly seat: Pick<Caller, 'role' | 'characters'>;
  /** The name of the token that a Judge is looking through. */
  readonly viewingAs?: string;
  readonly mirror: Mirror;
}

export const TableContext = createContext<Table | undefined>(undefined);

export function useTable(): Table {
  const table = use(TableContext);
  if (!table) throw new Error('This screen is outside a world.');
  return table;
}

export function useLive<Part>(select: (reflection: Reflection) => Part): Part {
  const { mirror } = useTable();
  return useSyncExternalStore(mirror.subscribe, () => select(mirror.current()));
}

const LOADING: Shelf = { views: new Map(), state: 'loading' };
const NONE: Shelf = { views: new Map(), state: 'whole' };

export function useShelf(kind: string): Shelf {
  const exists = collectionOf(useTable(), kind) !== undefined;
  return useLive(({ shelves }) => shelves.get(kind) ?? (exists ? LOADING : NONE));
}

export function collectionOf({ ruleset }: Table, kind: string): CollectionDescription | undefined {
  return ruleset.collections.find((each) => each.kind === kind);
}

export function nameOf(view: AnyView): string {
  return textAt(view, 'name') ?? view.id;
}

export function isJudge({ seat }: Table): boolean {
  return seat.role === 'judge' || seat.role === 'operator';
}

/** A roster's columns are those of CreateCharacter, which a ruleset need not have. */
export function keepsRoster(table: Table): boolean {
  return isJudge(table) && table.ruleset.commands.some(({ name }) => name === 'CreateCharacter');
}

export function readsInFull(table: Table, kind: string, id: string): boolean {
  return (
    kind !== 'character' ||
    isJudge(table) ||
    table.seat.role === 'narrator' ||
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
