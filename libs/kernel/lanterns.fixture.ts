import { Type } from '@sinclair/typebox';
import {
  CHARACTER,
  defineCollection,
  defineCommand,
  defineEvent,
  defineTimedCommand,
  Field,
  field,
  idOf,
  kind,
  nullable,
  on,
  Optional,
  participationReducers,
  refuse,
  Ruleset,
  startsWith,
  type Aggregate,
  type Participant,
} from './index.js';

// The smallest ruleset that has timers, dice and secrets, so that the kernel's tests depend on no real one.

export interface Bearer extends Participant {
  readonly cave: string | null;
  readonly every: number;
  readonly flickersAt: number | null;
  readonly dimsAt: number | null;
}

export interface Cave {
  readonly id: string;
  readonly hidden: boolean;
  readonly dripsAt: number | null;
}

export const Bearer = kind<Bearer>(CHARACTER);
export const Cave = kind<Cave>('cave');

const moment = nullable(Type.Integer());

const Arrived = defineEvent(
  'Arrived',
  'A bearer came.',
  { name: Type.String(), every: Type.Integer(), dimsAt: moment, curse: Type.String() },
  { shownTo: { everyone: ['name'], owner: ['every', 'dimsAt'] } },
);
const Entered = defineEvent(
  'Entered',
  'A bearer went into a cave.',
  { cave: idOf(Cave) },
  { shownTo: { owner: ['cave'] } },
);
const Flickered = defineEvent(
  'Flickered',
  'A lantern flickered.',
  { face: Type.Integer() },
  { shownTo: { owner: ['face'] } },
);
const Dimmed = defineEvent('Dimmed', 'A lantern dimmed.', {}, { shownTo: { owner: [] } });
const Splashed = defineEvent(
  'Splashed',
  'A drip hit a lantern, which dims a second later.',
  {},
  { shownTo: { owner: [] } },
);
const Dug = defineEvent(
  'Dug',
  'A cave was dug.',
  { hidden: Type.Boolean(), dripsAt: moment },
  { shownTo: { everyone: ['hidden', 'dripsAt'] } },
);
const Dripped = defineEvent('Dripped', 'A cave dripped.', {}, { shownTo: { everyone: [] } });
const Found = defineEvent('Found', 'A cave was found.', {}, { shownTo: { everyone: [] } });

const bearers: Aggregate<Bearer> = {
  kind: Bearer,
  audience: { readers: 'owner', publicFields: ['id', 'name'] },
  reducers: [
    startsWith(Arrived, (id, { name, every, dimsAt }, time): Bearer => {
      const flickersAt = every > 0 ? time + every : null;
      return { id, name, activity: null, retired: false, cave: null, every, flickersAt, dimsAt };
    }),
    on(Entered, (bearer, { cave }) => ({ ...bearer, cave })),
    on(Flickered, (bearer, _, time) => ({ ...bearer, flickersAt: time + bearer.every })),
    on(Dimmed, (bearer) => ({ ...bearer, dimsAt: null })),
    on(Splashed, (bearer, _, time) => ({ ...bearer, dimsAt: time + 1 })),
    ...participationReducers<Bearer>(),
  ],
  timers: [
    {
      kind: 'flicker',
      due: ({ flickersAt }) => flickersAt,
      fire: ({ id }, world) =>
        world.record(Bearer, id, Flickered({ face: world.roll(Bearer, id, 'flicker', 1000) })),
    },
    {
      kind: 'dim',
      due: ({ dimsAt }) => dimsAt,
      fire: ({ id }, world) => world.record(Bearer, id, Dimmed({})),
    },
  ],
  tags: ({ cave }) => (cave ? [cave] : []),
  collection: defineCollection(Bearer, {
    path: 'characters',
    schema: Type.Object({ id: Type.String(), name: Type.String(), cave: nullable(idOf(Cave)) }),
    view: ({ id, name, cave }) => ({ id, name, cave }),
    facets: [],
  }),
};

const caves: Aggregate<Cave> = {
  kind: Cave,
  audience: { readers: 'everyone', hidden: ({ hidden }) => hidden, hiddenOrRevealedBy: [Found] },
  reducers: [
    startsWith(Dug, (id, { hidden, dripsAt }): Cave => ({ id, hidden, dripsAt })),
    on(Dripped, (cave) => ({ ...cave, dripsAt: null })),
    on(Found, (cave) => ({ ...cave, hidden: false })),
  ],
  timers: [
    {
      kind: 'drip',
      due: ({ dripsAt }) => dripsAt,
      fire({ id }, world) {
        world.record(Cave, id, Dripped({}));
        for (const bearer of world.tagged(Bearer, id)) world.record(Bearer, bearer.id, Splashed({}));
      },
    },
  ],
  collection: defineCollection(Cave, {
    path: 'caves',
    schema: Type.Object({ id: Type.String() }),
    view: ({ id }) => ({ id }),
    facets: [],
  }),
};

class Arrive {
  @Field(field.id) id!: string;
  @Optional(field.seconds) every = 0;
  @Optional(field.seconds) dimsAt?: number;
}

class Dig {
  @Field(field.id) id!: string;
  @Optional(field.flag) hidden = false;
  @Optional(field.seconds) dripsAt?: number;
}

class Enter {
  @Field(field.actor) character!: string;
  @Field(field.ref(Cave)) cave!: string;
}

class Find {
  @Field(field.ref(Cave)) cave!: string;
}

class Peer {
  @Field(field.ref(Bearer)) at!: string;
}

class Pry extends Peer {
  @Field(field.flag) commit!: boolean;
}

class Rest {
  @Field(field.actor) character!: string;
}

const Nothing = Type.Object({});

export const lanterns = new Ruleset({
  id: 'lanterns',
  name: 'Lanterns',
  stateVersion: 1,
  aggregates: [bearers, caves],
  tables: [],
  commands: [
    defineTimedCommand({
      name: 'Rest',
      summary: 'Does nothing for five seconds.',
      role: 'player',
      body: Rest,
      plan: Nothing,
      result: Nothing,
      begin: ({ character }) => ({ participants: [character], duration: 5, plan: {} }),
      resolve: () => ({}),
    }),
    defineCommand({
      name: 'Arrive',
      summary: 'Brings a bearer.',
      role: 'judge',
      body: Arrive,
      result: Nothing,
      decide({ id, every, dimsAt = null }, world) {
        world.record(Bearer, id, Arrived({ name: id.toUpperCase(), every, dimsAt, curse: 'moths' }));
        return {};
      },
    }),
    defineCommand({
      name: 'Dig',
      summary: 'Makes a cave.',
      role: 'judge',
      body: Dig,
      result: Nothing,
      decide({ id, hidden, dripsAt = null }, world) {
        world.record(Cave, id, Dug({ hidden, dripsAt }));
        return {};
      },
    }),
    defineCommand({
      name: 'Find',
      summary: 'Reveals a cave.',
      role: 'judge',
      body: Find,
      result: Nothing,
      decide({ cave }, world) {
        world.record(Cave, cave, Found({}));
        return {};
      },
    }),
    defineCommand({
      name: 'Enter',
      summary: 'Goes into a cave, with a stumble on the way.',
      role: 'player',
      body: Enter,
      rolls: { stumble: 20 },
      result: Type.Object({ left: nullable(idOf(Cave)) }),
      decide({ character, cave }, world) {
        const left = world.get(Bearer, character).cave;
        world.rollTotal(Bearer, character, 'stumble', 2, 6);
        world.record(Bearer, character, Entered({ cave }));
        return { left };
      },
    }),
    defineCommand({
      name: 'Pry',
      summary: 'Gives away a bearer’s secret in a refusal, as no rule may.',
      role: 'player',
      body: Pry,
      result: Nothing,
      decide({ at, commit }, world) {
        if (commit) world.beginAttempt();
        return refuse('dazzled', `It flickers every ${world.get(Bearer, at).every} s.`);
      },
    }),
    defineCommand({
      name: 'Peer',
      summary: 'Looks at a bearer, and is always refused.',
      role: 'player',
      body: Peer,
      result: Nothing,
      decide: ({ at }, world) =>
        refuse(
          'dazzled',
          world.knows(Bearer, at)
            ? `It flickers every ${world.get(Bearer, at).every} s.`
            : 'It is too bright.',
        ),
    }),
  ],
});
