import { describe, expect, it } from '@jest/globals';
import { Type } from '@sinclair/typebox';
import { Field, Optional } from '../input/body.js';
import * as field from '../input/fields.js';
import { kind } from '../kind.js';
import { defineCollection, on, startsWith, type Aggregate } from '../model/aggregate.js';
import { defineCommand } from '../model/command.js';
import { defineEvent } from '../model/event.js';
import { WorldOptions } from '../model/settings.js';
import { defineTable } from '../model/table.js';
import { rowWhere } from '../model/table-rows.js';
import { refuse } from '../refusal.js';
import { Ruleset } from '../ruleset/ruleset.js';
import { player, SPECTATOR, Tabletop } from '../testing/tabletop.js';

interface Bell {
  readonly id: string;
  readonly metal: string;
  readonly ringsAt: number;
}
const Bell = kind<Bell>('bell');

class BellOptions extends WorldOptions {
  @Optional(field.integer(1, 100)) every = 10;
  @Optional(field.flag) muffled?: boolean;
}

const METALS = defineTable({
  id: 'metals',
  provenance: 'house',
  source: 'This test',
  row: Type.Object({ metal: Type.String(), pitch: Type.Integer() }),
  rows: [{ metal: 'bronze', pitch: 440 }],
});

const ringsAt = Type.Integer();
const tell = () => 'A bell was heard.';
const Hung = defineEvent('Hung', 'A bell was hung.', { metal: Type.String(), ringsAt }, { tell });
const Rung = defineEvent('Rung', 'A bell rang.', { ringsAt }, { tell });
const Retimed = defineEvent('Retimed', 'A bell will ring at another time.', { ringsAt }, { tell });

const bell: Aggregate<Bell> = {
  kind: Bell,
  audience: { readers: 'everyone' },
  reducers: [
    startsWith(Hung, (id, data): Bell => ({ id, ...data })),
    ...[Rung, Retimed].map((event) => on(event, (state: Bell, data) => ({ ...state, ...data }))),
  ],
  tags: () => ['hung'],
  timers: [
    {
      kind: 'ring',
      due: (state) => state.ringsAt,
      fire: ({ id }, world) =>
        world.record(Bell, id, Rung({ ringsAt: world.now + world.rules.options(BellOptions).every })),
    },
  ],
  collection: defineCollection(Bell, {
    path: 'bells',
    schema: Type.Object({ pitch: Type.Integer() }),
    view: ({ metal }, rules) => ({
      pitch: rowWhere(rules.table(METALS), (row) => row.metal === metal).pitch,
    }),
    facets: [],
  }),
};

class Hang {
  @Field(field.id) metal!: string;
}

const bells = new Ruleset({
  id: 'bells',
  name: 'Bells',
  stateVersion: 1,
  options: BellOptions,
  aggregates: [bell],
  tables: [METALS],
  commands: [
    defineCommand({
      name: 'Hang',
      summary: 'Hangs a bell.',
      role: 'player',
      body: Hang,
      result: Type.Object({}),
      decide({ metal }, world) {
        world.record(
          Bell,
          metal,
          Hung({ metal, ringsAt: world.now + world.rules.options(BellOptions).every }),
        );
        return {};
      },
    }),
  ],
  checkAmendment(world) {
    const metals = world.rules.table(METALS).map(({ metal }) => metal);
    const odd = world.tagged(Bell, 'hung').find(({ metal }) => !metals.includes(metal));
    return odd && refuse('in-use', `A bell is of ${odd.metal}.`);
  },
  afterAmendment(world, before) {
    const later = world.rules.options(BellOptions).every - before.options(BellOptions).every;
    for (const { id, ringsAt } of later === 0 ? [] : world.tagged(Bell, 'hung'))
      world.record(Bell, id, Retimed({ ringsAt: Math.max(world.now + 1, ringsAt + later) }));
  },
});

function belfry(choices: object = {}): Tabletop {
  const game = new Tabletop(bells, choices);
  game.send('Hang', { metal: 'bronze' });
  return game;
}

const reason = 'A change of heart';
const pitched = (pitch: number) => ({ metals: [{ metal: 'bronze', pitch }] });
const pitchIn = (game: Tabletop) => game.view(Bell, 'bronze')?.pitch;

describe('AmendRules', () => {
  it('merges options, and null gives one its default again', () => {
    const game = belfry({ options: { every: 20, muffled: true } });
    const amended = (options: object) => game.send('AmendRules', { options, reason }).result.options;
    expect(amended({ every: 30 })).toEqual({ every: 30, muffled: true });
    expect(amended({ muffled: null })).toEqual({ every: 30 });
    expect(amended({ every: null })).toEqual({ every: 10 });
  });

  it('keeps a table through later amendments, and resets even one that the world began with', () => {
    const game = belfry({ tables: pitched(1) });
    game.send('AmendRules', { options: { muffled: true }, reason });
    expect(pitchIn(game)).toBe(1);
    game.send('AmendRules', { tables: pitched(2), reason });
    const { result } = game.send('AmendRules', { options: { muffled: false }, reason });
    expect([pitchIn(game), result.replacedTables]).toEqual([2, ['metals']]);
    const reset = game.send('AmendRules', { resetTables: ['metals'], reason });
    expect([pitchIn(game), reset.result.replacedTables]).toEqual([440, []]);
  });

  it('lets the ruleset bring its aggregates into line, and leaves the past alone', () => {
    const game = belfry();
    game.advance(15);
    game.send('AmendRules', { options: { every: 30 }, reason });
    game.advance(60);
    expect(game.log.filter(({ type }) => type === 'Rung').map(({ time }) => time)).toEqual([10, 40, 70]);
  });

  it('records nothing if the ruleset refuses', () => {
    const game = belfry();
    const tables = { metals: [{ metal: 'iron', pitch: 1 }] };
    expect(game.refusal('AmendRules', { options: { every: 5 }, tables, reason }).code).toBe('in-use');
    expect([game.log.length, pitchIn(game), game.rules.options(BellOptions).every]).toEqual([2, 440, 10]);
  });

  it('keeps an act for the Judge from then on, and is the Judge’s own', () => {
    const game = belfry();
    const amendment = { options: { judgeOnly: ['Hang'] }, reason };
    expect(game.refusal('AmendRules', amendment, player('ann')).code).toBe('forbidden');
    game.send('AmendRules', amendment);
    expect(game.refusal('Hang', { metal: 'tin' }, player('ann')).code).toBe('forbidden');
  });

  it('tells everyone what changed, and only the Judge why', () => {
    const game = belfry();
    game.send('AmendRules', { options: { muffled: true }, tables: pitched(2), reason });
    expect(game.story(SPECTATOR).at(-1)).toBe('The Judge amended the muffled option and the metals table.');
    expect(game.history(SPECTATOR).at(-1)?.data).toMatchObject({ tables: pitched(2) });
    expect(game.story().at(-1)).toContain(reason);
  });

  it.each([
    ['', {}],
    ['', { options: {}, tables: {}, resetTables: [] }],
    ['options.evry', { options: { evry: 1 } }],
    ['options.evry', { options: { evry: null } }],
    ['options.every', { options: { every: 0 } }],
    ['options.judgeOnly.0', { options: { judgeOnly: ['Melt'] } }],
    ['tables.woods', { tables: { woods: [] } }],
    ['tables.metals', { tables: { metals: null } }],
    ['tables.metals.0.pitch', { tables: { metals: [{ metal: 'bronze', pitch: 'A' }] } }],
    ['resetTables.0', { resetTables: ['woods'] }],
    ['resetTables.1', { resetTables: ['metals', 'metals'] }],
    ['resetTables.0', { resetTables: ['metals'], tables: pitched(2) }],
  ])('names the fault at "%s" of %j', (path, body) => {
    expect(belfry().refusal('AmendRules', { ...body, reason }).extras.errors).toMatchObject([{ path }]);
  });
});
