import {
  CHARACTER,
  defineCollection,
  defineCommand,
  defineEvent,
  field,
  IdResult,
  kind,
  nullable,
  on,
  optional,
  participationReducers,
  Ruleset,
  startsWith,
  Type,
  withFields,
  type Aggregate,
  type Participant,
  type RuleContext,
} from '@leyline/kernel/public';

// A ruleset that passes every check at the start, and goes wrong in whichever way a command asks.

interface Imp extends Participant {
  readonly pranks: readonly string[];
  readonly wakesAt: number | null;
}

export const Imp = kind<Imp>(CHARACTER);

function fail(): never {
  throw new Error('the secret of the imp');
}

const Summoned = defineEvent(
  'Summoned',
  'An imp came.',
  {},
  { tell: (_, { subject }) => `${subject} came.` },
);
const Woke = defineEvent('Woke', 'An imp woke.', {}, { tell: (_, { subject }) => `${subject} woke.` });
const Pranked = defineEvent(
  'Pranked',
  'An imp played a prank.',
  { prank: Type.String(), wakesAt: nullable(Type.Number()) },
  { tell: ({ prank }, { subject }) => (prank === 'sentence' ? fail() : `${subject} played a prank.`) },
);

const imps: Aggregate<Imp> = {
  kind: Imp,
  audience: { readers: 'owner', publicFields: ['id'] },
  reducers: [
    startsWith(Summoned, (id): Imp => ({
      id,
      name: id,
      activity: null,
      retired: false,
      pranks: [],
      wakesAt: null,
    })),
    on(Pranked, (imp, { prank, wakesAt }) => {
      if (prank === 'evolve') fail();
      if (prank === 'evolve-in-place') (imp.pranks as string[]).push(prank);
      if (prank === 'keep-a-set') return { ...imp, pranks: new Set() as any };
      return { ...imp, pranks: [...imp.pranks, prank], wakesAt };
    }),
    on(Woke, (imp) => ({ ...imp, wakesAt: null })),
    ...participationReducers<Imp>(),
  ],
  timers: [
    {
      kind: 'waking',
      due: ({ wakesAt }) => wakesAt,
      fire({ id, pranks }, world) {
        world.record(Imp, id, Woke({}));
        if (pranks.at(-1) === 'timer') fail();
      },
    },
  ],
  collection: defineCollection(Imp, {
    path: 'characters',
    schema: Type.Object({ id: Type.String(), pranks: Type.Array(Type.String()) }),
    view: ({ id, pranks }) => (pranks.at(-1) === 'view' ? fail() : { id, pranks: [...pranks] }),
    facets: [
      { name: 'last', of: ({ pranks }) => (pranks.at(-1) === 'facet' ? fail() : null), sortable: true },
    ],
  }),
};

/** Each runs after the prank is recorded. What it returns is the command's result. */
const AFTERWARDS: Record<string, (id: string, world: RuleContext) => any> = {
  decide: fail,
  'throw-text': () => {
    throw 'the secret of the imp';
  },
  async: () => Promise.reject(new Error('the secret of the imp')),
  'no-result': () => undefined,
  'bad-event': (id, world) => world.record(Imp, id, Pranked({ prank: 'none', wakesAt: NaN })),
  'bad-id': (_, world) => world.record(Imp, 'No/Id', Summoned({})),
  'decide-in-place': (id, world) => Object.assign(world.get(Imp, id), { name: 'changed' }),
  'lose-a-die': (id, world) => ({ id: String(world.roll(Imp, id, 'luck', 6)) }),
  'catch-all': (_, world) => {
    try {
      return { id: world.find(Imp, 'other')?.id ?? 'none' };
    } catch {
      return { id: 'caught' };
    }
  },
};

export default new Ruleset({
  id: 'unruly',
  name: 'Unruly',
  stateVersion: 1,
  aggregates: [imps],
  tables: [],
  commands: [
    defineCommand({
      name: 'Summon',
      summary: 'Brings an imp.',
      role: 'judge',
      body: withFields({ id: field.id }),
      result: IdResult,
      decide: ({ id }, world) => ({ id: world.record(Imp, id, Summoned({})).id }),
    }),
    defineCommand({
      name: 'Prank',
      summary: 'Has an imp play a prank.',
      role: 'player',
      body: withFields({ character: field.actor, prank: field.id, wakesAt: optional(field.decimal(0, 1e9)) }),
      result: IdResult,
      decide({ character, prank, wakesAt = null }, world) {
        world.record(Imp, character, Pranked({ prank, wakesAt }));
        return prank in AFTERWARDS ? AFTERWARDS[prank](character, world) : { id: character };
      },
    }),
  ],
});
