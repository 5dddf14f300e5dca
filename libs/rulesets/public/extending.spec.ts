import { describe, expect, it } from '@jest/globals';
import { faultsOf, guarded, Refusal, schemaOf } from '@leyline/kernel';
import {
  AnyCharacter,
  DAY,
  defineCommand,
  defineEvent,
  defineSheetPart,
  defineTable,
  extendRuleset,
  field,
  IdResult,
  kind,
  on,
  refuse,
  runCommand,
  Type,
  withDefault,
  withFields,
  type Extension,
  type Ruleset,
} from '@leyline/kernel/public';
import { checkRandomPlay, forecastOf, player, SPECTATOR, Tabletop } from '@leyline/kernel/testing';
import piousMagic from '../../../test/rulesets/pious-magic.js';
import { Party } from '../game.fixture.js';
import { PLAYS } from '../plays.fixture.js';
import { asPlaySteps } from '../random-play.fixture.js';
import { battleMagic, eldritch, empress } from './index.js';

const Spell = kind('spell');

const Dreamt = defineEvent(
  'Dreamt',
  'The character dreamt.',
  { omens: Type.Integer() },
  {
    shownTo: { owner: ['omens'] },
    tell: (_, { subject }) => `${subject} dreamt.`,
  },
);

const Dreams = Type.Object({ omens: Type.Integer(), nextAt: Type.Union([Type.Integer(), Type.Null()]) });

const dreams = defineSheetPart('dreams', Dreams, {
  initial: { omens: 0, nextAt: null },
  reducers: [
    on(Dreamt, (state, { omens }, time) => ({
      ...state,
      omens: state.omens + omens,
      nextAt: time + 9 * DAY,
    })),
  ],
  timers: [
    {
      kind: 'dream',
      due: ({ nextAt }) => nextAt,
      fire: ({ id }, world) =>
        void world.record(AnyCharacter, id, Dreamt({ omens: world.roll(AnyCharacter, id, 'omens', 6) })),
    },
  ],
});

const OMENS = defineTable({
  id: 'omens',
  provenance: 'house',
  source: 'This test',
  row: Type.Object({ omens: Type.Integer() }),
  rows: [{ omens: 3 }],
});

function dreaming(base: Ruleset, more: Partial<Extension> = {}): Ruleset {
  const Options = withFields(base.options, { extraOmens: withDefault(0, field.integer(0, 9)) });
  const dream = defineCommand({
    name: 'Dream',
    summary: 'Dreams.',
    role: 'player',
    body: withFields({ character: field.actor }),
    result: IdResult,
    decide({ character }, world) {
      const omens = world.rules.table(OMENS)[0].omens + world.rules.options(Options).extraOmens;
      world.record(AnyCharacter, character, Dreamt({ omens }));
      return { id: character };
    },
  });
  const spell = { id: 'nap', name: 'Forty Winks', level: 1, ...(base === eldritch && { shade: 'white' }) };
  return extendRuleset(base, {
    id: `dreaming-${base.id}`,
    name: 'Dreaming',
    options: Options,
    add: { commands: [dream], sheetParts: [dreams], tables: [OMENS], spells: [spell] },
    ...more,
  });
}

describe.each(PLAYS.map((play) => [play.ruleset.id, play] as const))('an extension of %s', (_, play) => {
  const { ruleset: base } = play;
  const opening = asPlaySteps(play.opening);
  const [bookSpell] = base.catalogue(Spell).keys();
  const [table] = base.tables.values();
  const ruleset = dreaming(base, {
    replace: {
      defaults: { extraOmens: 2 },
      tables: { [table.id]: table.rows.toReversed() },
      ...(bookSpell && { spells: { [bookSpell]: { name: 'Old Trick' } } }),
    },
  });

  function opened(of = ruleset): [Party, string] {
    const game = new Party(of);
    const [{ result }] = opening
      .map(({ command, body }) => game.send(command, body))
      .filter((_, at) => opening[at].command === 'CreateCharacter');
    return [game, String(result.id)];
  }

  it('has a command and state of its own, which only the Judge and the player read', () => {
    const [game, id] = opened();
    game.act('Dream', id, {}, player(id));
    expect(game.sheet(id, player(id)).dreams).toEqual({ omens: 5, nextAt: game.time + 9 * DAY });
    expect(game.sheet(id, SPECTATOR)).not.toHaveProperty('dreams');
    expect(game.history(SPECTATOR).map(({ type }) => type)).not.toContain('Dreamt');
  });

  it('has its spells without an event, by name, and as no world may change them', () => {
    const [game] = opened();
    const shown: any = game.view(Spell, 'nap');
    expect([shown.name, shown.listed ?? true]).toEqual(['Forty Winks', true]);
    const change = (spell: string) => game.refusal('UpdateSpell', { spell, level: 2, reason: '.' }).code;
    expect(change('forty winks')).toBe('book-spell');
    if (bookSpell) expect(change('Old Trick')).toBe('book-spell');
  });

  it('has its own rows for a table, and leaves its base as it was', () => {
    expect(opened()[0].rules.table(table)).toEqual(table.rows.toReversed());
    expect(ruleset.tables.get(table.id)).toMatchObject({ provenance: 'house', source: 'Dreaming' });
    const [game, id] = opened(base);
    expect([game.rules.table(table), game.view(Spell, 'nap'), game.sheet(id).dreams]).toEqual([
      table.rows,
      undefined,
      undefined,
    ]);
    expect(game.refused('Dream', id)).toBe('not-found');
  });

  it('forecasts its own state', async () => {
    const [game, id] = opened();
    game.act('Dream', id);
    const forecast: any = await forecastOf(game, {
      by: { days: 10 },
      runs: 200,
      seed: 'a',
      watch: [`characters/${id}/dreams/omens`],
    });
    expect(forecast.series[0].points.at(-1).mean).toBeCloseTo(8.5, 0);
  });

  it('stands random play, with its replays, retcons and forecasts', async () => {
    expect(faultsOf(ruleset)).toEqual([]);
    const asServed = guarded(ruleset, (fault) => {
      throw fault;
    });
    const { neverAccepted } = await checkRandomPlay(asServed, {
      opening,
      moves: { Dream: () => ({}) },
      games: Number(process.env.EXTENSION_GAMES ?? 2),
      steps: 60,
    });
    expect(neverAccepted).not.toContain('Dream');
  });
});

describe('the extension of the manual', () => {
  const merlin = { name: 'Merlin', level: 4, hitPoints: 20 };
  const party = () => new Party(piousMagic).with(merlin, { ...merlin, name: 'Wart' });

  it('runs a Judge’s command of its base for a player, and is refused with it', () => {
    const game = party();
    game.act('ReportAttack', 'merlin', { damage: 9 });
    game.act('Pray', 'merlin', {}, player('merlin'));
    expect(game.sheet('merlin').damage).toBe(5);
    expect(game.refused('Pray', 'merlin')).toBe('still-favoured');
  });

  it('checks before a command of its base, and follows an event of it', () => {
    const game = party();
    const smite = { spell: 'Smite', subjects: ['wart'], rolls: { complexity: [6, 6], effect: [3, 4] } };
    expect(game.refused('CastSpell', 'merlin', smite)).toBe('out-of-favour');
    game.act('Pray', 'merlin', { rolls: { favour: [3] } });
    game.act('CastSpell', 'merlin', smite);
    expect([game.sheet('wart').damage, game.sheet('merlin').piety.favour]).toEqual([7, 2]);
  });

  it('has a changed spell and default, and lacks a command', () => {
    const game = party();
    expect(game.view(Spell, 'darkness')).toEqual({
      ...new Tabletop(battleMagic).view(Spell, 'darkness'),
      casterLevel: 5,
    });
    expect(game.rules.settings.options.conRecoveryPerDay).toBe(2);
    expect(schemaOf(piousMagic.options).properties.conRecoveryPerDay.description).toMatch(
      /each day\. By default, 2$/,
    );
    expect(game.refused('Counterspell', 'merlin')).toBe('not-found');
  });

  it('stands random play', async () => {
    const opening = [{ command: 'CreateCharacter', body: merlin }];
    const moves = { Pray: () => ({}), CastSpell: () => ({ spell: 'smite' }) };
    expect((await checkRandomPlay(piousMagic, { opening, moves, games: 4 })).neverAccepted).not.toContain(
      'CastSpell',
    );
  });

  it('can be extended in turn', () => {
    const ruleset = dreaming(piousMagic);
    const game = new Party(ruleset).with(merlin);
    game.act('Pray', 'merlin', { rolls: { favour: [3] } });
    game.act('Dream', 'merlin');
    expect(game.sheet('merlin')).toMatchObject({ piety: { favour: 3 }, dreams: { omens: 3 } });
    expect([ruleset.isOrExtends('battle-magic'), ruleset.stateVersion]).toEqual([
      true,
      battleMagic.stateVersion + 2,
    ]);
  });
});

function command(name: string, decide: (character: string, world: any) => any) {
  return defineCommand({
    name,
    summary: 'For a test.',
    role: 'player',
    body: withFields({ character: field.ref(AnyCharacter) }),
    result: Type.Object({}),
    decide: ({ character }, world) => decide(character, world) ?? {},
  });
}

const extended = (base: Ruleset, differences: object) =>
  extendRuleset(base, { id: 'mine', name: 'Mine', ...differences });

describe('a command that runs another', () => {
  const party = (decide: Parameters<typeof command>[1], choices = {}) =>
    new Party(
      extended(battleMagic, { replace: { commands: [command('HealCharacter', decide)] } }),
      choices,
    ).with({ name: 'Ada', level: 3 }, { name: 'Bo', level: 3 });
  const revive = (character: string, world: any) =>
    void runCommand(battleMagic, 'ReviveCharacter', { character, reason: '.' }, world);

  it('is refused with it, and records nothing', () => {
    const game = party((character, world) => {
      runCommand(battleMagic, 'ReportAttack', { character, damage: 1 }, world);
      revive(character, world);
    });
    expect([game.refused('HealCharacter', 'ada'), game.sheet('ada').damage]).toEqual([
      'nothing-to-revive',
      0,
    ]);
  });

  it('cannot tell a player a secret by that refusal', () => {
    const game = party((character, world) => {
      world.beginAttempt();
      revive(character, world);
    });
    expect(() => game.attempt('HealCharacter', { character: 'bo' }, player('ada'))).toThrow(
      /after it had read a secret/,
    );
  });

  it('is kept from players where that one is', () => {
    const consent = (character: string, world: any) =>
      void runCommand(battleMagic, 'GiveConsent', { character, to: 'bo' }, world);
    expect(party(consent).attempt('HealCharacter', { character: 'ada' }, player('ada'))).not.toBeInstanceOf(
      Refusal,
    );
    const strict = party(consent, { options: { judgeOnly: ['GiveConsent'] } });
    expect(strict.refused('HealCharacter', 'ada', {}, player('ada'))).toBe('forbidden');
  });
});

it('a changed spell of Empress is priced anew on each sheet', () => {
  const price = (ruleset: Ruleset) =>
    new Party(ruleset)
      .with({ name: 'Vex', level: 5, tradition: 'sorcerer', spells: ['analyze-magic'] })
      .sheet('vex').costs[0];
  const dearer = extended(empress, { replace: { spells: { 'analyze-magic': { defaultPrice: 20 } } } });
  expect(price(dearer).price).toBeGreaterThan(price(empress).price);
});

it.each<[object, RegExp]>([
  [{ id: 'battle-magic' }, /needs an id of its own/],
  [{ commands: [] }, /An extension has no "commands"/],
  [{ remove: { spells: [] } }, /remove has no "spells"/],
  [
    { remove: { commands: ['Counterspel'] } },
    /remove.commands names "Counterspel", which its base lacks.*Counterspell/,
  ],
  [{ add: { commands: [command('CastSpell', () => ({}))] } }, /Use replace.commands/],
  [{ replace: { commands: [command('Pray', () => ({}))] } }, /replace.commands names "Pray"/],
  [{ before: { Pray: () => refuse('no', 'No.') } }, /before names "Pray"/],
  [{ after: { Prayed: () => undefined } }, /after names "Prayed"/],
  [{ after: { CharacterCreated: () => undefined } }, /begins a stream/],
  [{ add: { sheetParts: [{ ...dreams, name: 'damage' }] } }, /is a field of a character already/],
  [{ add: { spells: [{ name: 'Hex' }] } }, /add.spells.0 is refused by DefineSpell: level is required/],
  [{ add: { spells: [{ name: 'Darkness', level: 1 }] } }, /already stands for another spell/],
  [
    {
      add: {
        spells: [
          { name: 'Hex', level: 1 },
          { name: 'Hex', level: 2 },
        ],
      },
    },
    /add.spells.1 .* already stands/,
  ],
  [{ replace: { spells: { hex: { level: 1 } } } }, /replace.spells names "hex"/],
  [
    { replace: { tables: { 'caster-titles': [{ title: 'king', level: 1 }] } } },
    /replace.tables.caster-titles.0.title/,
  ],
  [{ replace: { defaults: { sunriseHour: 40 } } }, /replace.defaults.sunriseHour must be a whole number/],
  [{ options: withFields({}) }, /must extend those of its base/],
])('a faulty extension is refused by its cause: %#', (differences, cause) => {
  expect(() => extended(battleMagic, differences)).toThrow(cause);
});
