import {
  defineCollection,
  defineEvent,
  facet,
  hinted,
  kind,
  MINUTE,
  nullable,
  on,
  quantity,
  Refusal,
  ROUND,
  startsWith,
  type Aggregate,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';

const PERCENT_A_ROUND = 10;
const HAZARD_PERCENT = 20;
const FEET_A_ROUND = 5;

const Churn = Type.Object({
  percent: quantity('percent', { description: 'The chance that something comes through next round' }),
  hazardRadius: quantity('feet', { description: 'In feet; 0 if it opens on nowhere hostile' }),
  nextRoundAt: hinted(nullable(quantity('moment'), { description: 'Null once it has closed' }), {
    title: 'Next round',
  }),
});

const Opening = Type.Object({
  ...Churn.properties,
  closesAt: hinted(quantity('moment'), { title: 'Closes' }),
  widestRadius: quantity('feet', { description: 'Where the hazard stops spreading' }),
});

const RiftView = Type.Object({
  id: Type.String(),
  ...Opening.properties,
  creatures: Type.Integer({ description: 'Those that came through after the one that was summoned' }),
});

export type Rift = Readonly<Static<typeof RiftView>>;
export const Rift = kind<Rift>('rift');

const RiftOpened = defineEvent(
  'RiftOpened',
  'A wrecked summoning tore a rift, and what was called came through it, hostile.',
  Opening.properties,
  {
    shownTo: { everyone: ['percent', 'hazardRadius', 'nextRoundAt', 'closesAt', 'widestRadius'] },
    tell: ({ closesAt, hazardRadius }, words) =>
      `A rift opened${hazardRadius > 0 ? ' on a hostile place' : ''} until ${words.date(closesAt)}, and what was summoned came through unbound.`,
    tally: () => ({ riftsOpened: 1 }),
  },
);

const RiftChurned = defineEvent(
  'RiftChurned',
  'A round passed at a rift.',
  { ...Churn.properties, emerged: Type.Boolean() },
  {
    shownTo: { everyone: ['percent', 'hazardRadius', 'nextRoundAt', 'emerged'] },
    tell: ({ emerged, nextRoundAt }) =>
      `${emerged ? 'A creature, neutral unless threatened,' : 'Nothing'} came through the rift${nextRoundAt === null ? ', which then closed' : ''}.`,
    tally: ({ emerged }) => (emerged ? { creaturesEmerged: 1 } : undefined),
  },
);

export function openRift(world: RuleContext): string {
  const id = world.newId(Rift, { name: 'rift' });
  if (id instanceof Refusal) throw new Error('An id that is made from a name is always free.');
  const closesAt = world.now + world.roll(Rift, id, 'riftMinutes', 4) * MINUTE;
  const hazardRadius = world.roll(Rift, id, 'hazard', 100) <= HAZARD_PERCENT ? FEET_A_ROUND : 0;
  const widestRadius =
    hazardRadius > 0 ? hazardRadius + world.roll(Rift, id, 'hazardRounds', 10) * FEET_A_ROUND : 0;
  world.record(
    Rift,
    id,
    RiftOpened({
      percent: PERCENT_A_ROUND,
      hazardRadius,
      nextRoundAt: world.now + ROUND,
      closesAt,
      widestRadius,
    }),
  );
  return id;
}

function churn(rift: Rift, world: RuleContext): void {
  const emerged = world.roll(Rift, rift.id, 'emergence', 100) <= rift.percent;
  const churned = RiftChurned({
    emerged,
    percent: (emerged ? 0 : rift.percent) + PERCENT_A_ROUND,
    hazardRadius: Math.min(rift.widestRadius, rift.hazardRadius + FEET_A_ROUND),
    nextRoundAt: world.now < rift.closesAt ? world.now + ROUND : null,
  });
  world.record(Rift, rift.id, churned);
}

export const riftAggregate: Aggregate<Rift> = {
  kind: Rift,
  audience: { readers: 'everyone' },
  reducers: [
    startsWith(RiftOpened, (id, { percent, hazardRadius, nextRoundAt, closesAt, widestRadius }): Rift => ({
      id,
      percent,
      hazardRadius,
      nextRoundAt,
      closesAt,
      widestRadius,
      creatures: 0,
    })),
    on(RiftChurned, (rift: Rift, { percent, hazardRadius, nextRoundAt, emerged }) => ({
      ...rift,
      percent,
      hazardRadius,
      nextRoundAt,
      creatures: rift.creatures + Number(emerged),
    })),
  ],
  timers: [{ kind: 'round', due: ({ nextRoundAt }) => nextRoundAt, fire: churn }],
  changedBy: () => [],
  collection: defineCollection(Rift, {
    path: 'rifts',
    schema: RiftView,
    presentation: {
      columns: ['percent', 'hazardRadius', 'creatures', 'closesAt'],
      marks: [['Open', 'bad', { nextRoundAt: true }]],
      watch: ['creatures', 'hazardRadius'],
      turningPoints: [
        { title: 'Something comes through', tone: 'bad', field: 'creatures', becomes: 'higher' },
      ],
    },
    view: (rift) => rift,
    facets: [
      facet.sortable('closesAt'),
      {
        name: 'open',
        of: ({ nextRoundAt }) => nextRoundAt !== null,
        filters: [{ name: 'open', takes: 'boolean' }],
      },
    ],
  }),
};
