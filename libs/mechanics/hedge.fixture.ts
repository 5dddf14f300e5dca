// A small ruleset that uses every part of the mechanics.
import {
  CHARACTER,
  defineCollection,
  defineCommand,
  defineEvent,
  defineTimedCommand,
  field,
  IdResult,
  kind,
  nullable,
  on,
  optional,
  participationReducers,
  Refusal,
  refuse,
  Ruleset,
  shownWhole,
  startsWith,
  withFields,
  type Aggregate,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import {
  bars,
  recordedEffectFields,
  castingBy,
  commonDeeds,
  deedSchema,
  deedListSchema,
  Effects,
  endEffect,
  gateOf,
  grants,
  effectTemplateFields,
  modifiersTo,
  rollAmount,
  rollDice,
  scoreWith,
  effectFrom,
  effectLifecycle,
  withChanged,
  withEffect,
  withoutEffect,
  type Bearer,
  type Casting,
  type CastingRules,
  type Vocabulary,
} from './index.js';

const WORDS: Vocabulary = {
  needs: ['action', 'speech'],
  refusals: { dead: 'Nothing helps.', helpless: 'Let time pass.', mute: '', forbidden: '' },
  circumstances: ['fire', 'acid', 'spell'],
  throws: ['save'],
  scores: ['wits'],
  traits: ['undead'],
  triggers: ['harmed'],
  conditions: ['asleep', 'blessed'],
};

const { harm, heal, cure } = commonDeeds(WORDS);
const Instant = Type.Union([harm, heal, cure]);
const Deed = Type.Union([
  ...Instant.anyOf,
  deedSchema(WORDS, 'lay', 'Lays an effect', effectTemplateFields(WORDS, Instant)),
]);
type Instant = Static<typeof Instant>;
type Deed = Static<typeof Deed>;

const Effect = shownWhole({
  number: Type.Integer(),
  spell: Type.String(),
  condition: Type.Optional(Type.String()),
  until: nullable(Type.Integer()),
  ...recordedEffectFields(WORDS, Instant),
});
type Effect = Static<typeof Effect>;

const Sheet = { name: Type.String(), hitPoints: Type.Integer(), undead: Type.Boolean() };
interface Witch extends Bearer<Effect> {
  readonly hitPoints: number;
  readonly undead: boolean;
}
export const Witch = kind<Witch>(CHARACTER);
const Spell = kind<{ id: string; name: string; effects: Deed[] }>('spell');

const told = { tell: () => 'It happened.' };
const Created = defineEvent('Created', '', Sheet, told);
const Defined = defineEvent('Defined', '', { effects: deedListSchema(Deed) }, told);
const Began = defineEvent('Began', '', { effect: Effect }, told);
const Changed = defineEvent('Changed', '', { effect: Effect }, told);
const Ended = defineEvent('Ended', '', { number: Type.Integer(), ending: Type.String() }, told);
const Hurt = defineEvent('Hurt', '', { points: Type.Integer() }, told);
const Noted = defineEvent('Noted', '', { what: Type.String() }, told);

const effects = new Effects<Witch, Effect, Instant>({
  kind: Witch,
  words: WORDS,
  conditions: {
    asleep: { told: 'asleep', hooks: [bars(['action'], 'helpless')], endsWhen: ['harmed'] },
    blessed: { told: 'blessed', hooks: [{ kind: 'score', score: 'wits', add: 1 }], once: true },
  },
  innate: ({ hitPoints, undead }) => [
    { source: 'race', hooks: undead ? [grants('undead')] : [] },
    { source: 'wounds', told: 'dead', hooks: hitPoints > 0 ? [] : [bars(['action'], 'dead')] },
  ],
  began: (effect) => Began({ effect }),
  changed: (effect) => Changed({ effect }),
  ended: ({ number }, { ending }) => Ended({ number, ending }),
});

function perform(deed: Instant, id: string, saved: boolean | null, world: RuleContext): boolean {
  if (deed.kind === 'cure') {
    const cured = effects
      .borneBy(id, world)
      .filter(({ condition = '' }) => deed.conditions.includes(condition));
    return cured.filter((effect) => effects.end(id, effect, { ending: 'ended' }, world)).length > 0;
  }
  const roll = (sides: number) => world.roll(Witch, id, 'amount', sides);
  if (deed.kind === 'heal')
    return !!world.record(Witch, id, Hurt({ points: -rollAmount(deed.amount, { level: 3 }, roll) }));
  const blow = {
    ...rollDice(deed.amount, { level: 3 }, roll),
    circumstances: deed.by ?? [],
    percent: saved ? 50 : 100,
  };
  const points = effects.damageTaken(id, blow, world);
  world.record(Witch, id, Hurt({ points }));
  if (points > 0) effects.endOn(id, 'harmed', world);
  return points > 0;
}

interface Cast extends Casting<Witch, Deed> {
  readonly spell: string;
}

const magic: CastingRules<Witch, Deed, Cast> = {
  effects,
  save(id, { circumstances }, world) {
    const bonus =
      modifiersTo(effects.influencesOn(world.get(Witch, id), world.rules), 'save', circumstances)[0]?.value ??
      0;
    const saved = world.roll(Witch, id, 'save', 20) + bonus > 10;
    world.record(Witch, id, Noted({ what: 'save' }));
    return saved;
  },
  apply(deed, { character: id, saved }, { spell }, world) {
    if (deed.kind !== 'lay') return perform(deed, id, saved, world);
    const roll = (sides: number) => world.roll(Witch, id, 'amount', sides);
    const effect = effectFrom(deed, { scale: { level: 3 }, roll, seconds: 600 }, world);
    effects.begin(
      id,
      { number: effects.nextNumber(id, { spell, ...effect }, world), spell, ...effect },
      world,
    );
    return true;
  },
};

class Chant extends withFields({
  character: field.actor,
  spell: field.ref(Spell),
  subjects: optional(field.listOf(field.ref(Witch), 10)),
  helpers: optional(field.listOf(field.ref(Witch), 10)),
  duration: optional(field.integer(0, 1000)),
  quota: optional(field.integer(0, 1000), 'Of hit points, the weakest first'),
}) {}

const Plan = Type.Object({
  caster: Type.String(),
  spell: Type.String(),
  subjects: Type.Array(Type.String()),
  quota: Type.Optional(Type.Integer()),
});
type Plan = Static<typeof Plan>;

const chanting = castingBy(magic, {
  aim: ({ character, spell, subjects = [], quota }: Chant): Plan => ({
    caster: character,
    spell,
    subjects,
    ...(quota && { quota }),
  }),
  permit: ({ spell }) => (spell === 'banned' ? refuse('banned', 'No one may.') : undefined),
  pay: ({ caster }, world) => void world.record(Witch, caster, Noted({ what: 'pay' })),
  throw({ quota, ...plan }, world): { casting: Cast } {
    world.record(Witch, plan.caster, Noted({ what: 'throw' }));
    const deeds = world.get(Spell, plan.spell).effects;
    const circumstances = [
      'spell',
      ...deeds.flatMap((deed) => (deed.kind === 'harm' ? (deed.by ?? []) : [])),
    ];
    const limit = quota && {
      quota: { total: quota, sizeOf: (witch: Witch) => witch.hitPoints, smallestFirst: true },
    };
    return {
      casting: { ...plan, ...limit, spellLevel: 2, circumstances, deeds, leavesToJudge: deeds.length === 0 },
    };
  },
  takeToll: ({ caster }, _, world) => void world.record(Witch, caster, Noted({ what: 'toll' })),
});

const chant = defineTimedCommand({
  name: 'Chant',
  summary: '',
  role: 'player',
  body: Chant,
  needs: ['action', 'speech'],
  rolls: { save: 20, amount: 100, absorb: 4 },
  plan: Plan,
  result: Type.Object({ fates: Type.Array(Type.Unknown()) }),
  begin(command, world) {
    const plan = chanting.begin(command, world);
    if (plan instanceof Refusal) return plan;
    return {
      participants: [command.character, ...(command.helpers ?? [])],
      duration: command.duration ?? 0,
      plan,
    };
  },
  resolve: (plan, world) => ({ fates: chanting.resolve(plan, world).fates }),
  interrupt: ({ caster }, world) => void world.record(Witch, caster, Noted({ what: 'interrupted' })),
});

class Create extends withFields({
  name: field.id,
  hitPoints: optional(field.integer(1, 100)),
  undead: optional(field.flag),
}) {}

class Define extends withFields({
  id: field.id,
  effects: field.fromSchema(deedListSchema(Deed), 'a list of deeds'),
}) {}

const { timer, reaction } = effectLifecycle(
  effects,
  (deed, id, _, world) => void perform(deed, id, null, world),
);

const witches: Aggregate<Witch> = {
  kind: Witch,
  audience: { readers: 'owner', publicFields: ['id', 'name'] },
  reducers: [
    startsWith(Created, (id, { name, hitPoints, undead }): Witch => ({
      id,
      name,
      hitPoints,
      undead,
      activity: null,
      retired: false,
    })),
    on(Began, (witch: Witch, { effect }) => withEffect(witch, effect)),
    on(Changed, (witch: Witch, { effect }) => withChanged(witch, effect)),
    on(Ended, (witch: Witch, { number }) => withoutEffect(witch, number)),
    on(Hurt, (witch: Witch, { points }) => ({ ...witch, hitPoints: witch.hitPoints - points })),
    on(Noted),
    ...participationReducers<Witch>(),
  ],
  reactions: [reaction],
  timers: [timer],
  collection: defineCollection(Witch, {
    path: 'characters',
    schema: Type.Object({
      hitPoints: Type.Integer(),
      wits: Type.Integer(),
      busy: Type.Boolean(),
      effects: Type.Array(Effect),
    }),
    view: (witch, rules) => ({
      hitPoints: witch.hitPoints,
      wits: scoreWith(effects.influencesOn(witch, rules), 'wits', 9),
      busy: witch.activity !== null,
      effects: [...(witch.effects ?? [])],
    }),
    facets: [],
  }),
};

export const hedge = new Ruleset({
  id: 'hedge',
  name: 'Hedge magic',
  stateVersion: 1,
  gate: gateOf(effects),
  aggregates: [
    witches,
    {
      kind: Spell,
      audience: { readers: 'everyone' },
      reducers: [startsWith(Defined, (id, data) => ({ id, name: id, effects: data.effects }))],
    },
  ],
  commands: [
    chant,
    endEffect(effects, {
      spell: Spell,
      needs: ['speech'],
      isDismissible: ({ condition }) => condition === 'blessed',
    }),
    defineCommand({
      name: 'Create',
      summary: '',
      role: 'judge',
      body: Create,
      result: IdResult,
      decide: ({ name, hitPoints = 20, undead = false }, world) => ({
        id: world.record(Witch, name, Created({ name, hitPoints, undead })).id,
      }),
    }),
    defineCommand({
      name: 'Define',
      summary: '',
      role: 'judge',
      body: Define,
      result: IdResult,
      decide: ({ id, effects }, world) => ({ id: world.record(Spell, id, Defined({ effects })).id }),
    }),
  ],
  tables: [],
});
