import { describe, expect, it } from '@jest/globals';
import { headlineOf, hintsOf, marksOf, readMeter } from '@leyline/client';
import {
  AnyCharacter,
  diceIn,
  diceOf,
  faultsOf,
  presentedCollection,
  presentedCommand,
  presentedRuleset,
  Refusal,
  Ruleset,
  schemaOf,
} from '@leyline/kernel';
import { extendRuleset } from '@leyline/kernel/public';
import { player, Tabletop } from '@leyline/kernel/testing';
import fc from 'fast-check';
import { ALL_PLAYS } from './plays.fixture.js';
import { battleMagic, eldritch, empress } from './public/index.js';
import { games } from './random-play.fixture.js';

const NAMES_TIME_OR_MONEY = /^(at|until|since|duration|gp|cost|worth)$|[a-z](At|Until|Since|Duration|Price)$/;
const TELLS_TIME_OR_MONEY = /\b(gp|seconds|game time)\b|^Until when/;
/** Real time, a count, and a price in no coin. */
const NEITHER = /\.(tick|rate|corruptedAt|defaultPrice)$/;

function numbersWithoutUnit(schema: any, path: string, told = ''): string[] {
  if (typeof schema !== 'object' || schema['x-unit']) return [];
  const description = schema.description ?? told;
  if (schema.type === 'integer' || schema.type === 'number') {
    const needsOne =
      NAMES_TIME_OR_MONEY.test(path.split('.').at(-1)!) || TELLS_TIME_OR_MONEY.test(description);
    return needsOne && !NEITHER.test(path) ? [path] : [];
  }
  return [
    ...[schema.anyOf, schema.allOf, schema.items, Object.values(schema.patternProperties ?? {})]
      .flat()
      .flatMap((each) => numbersWithoutUnit(each, path, description)),
    ...Object.entries(schema.properties ?? {}).flatMap(([name, each]) =>
      numbersWithoutUnit(each, `${path}.${name}`),
    ),
  ];
}

describe.each([...new Set(ALL_PLAYS.map(({ ruleset }) => ruleset))].map((each) => [each.id, each] as const))(
  '%s',
  (_, ruleset) => {
    const commands = [...ruleset.commands.values()];

    it('names only what it has', () => {
      expect(faultsOf(ruleset)).toEqual([]);
    });

    it('gives each command a topic, and a headline for every result', () => {
      const lacking = commands.filter(
        ({ presentation }) =>
          !presentation?.topic ||
          Object.keys(presentation.headlines?.at(-1)?.[2] ?? {}).length > 0 ||
          !presentation.headlines,
      );
      expect(lacking.map(({ name }) => name)).toEqual([]);
    });

    it('gives each number of time or money a unit', () => {
      const lacking = [
        ...commands.flatMap(({ name, body, result, odds }) =>
          [schemaOf(body), result, odds?.schema].flatMap((each) => numbersWithoutUnit(each, name)),
        ),
        ...ruleset.readables.flatMap(({ collection }) =>
          numbersWithoutUnit(collection.schema, collection.path),
        ),
        ...numbersWithoutUnit(schemaOf(ruleset.options), 'options'),
      ];
      expect(lacking).toEqual([]);
    });

    it('gives each chance among odds a tone, and has one best and one worst at most', () => {
      for (const { name, odds } of commands) {
        const chances = Object.values<any>(odds?.schema.properties ?? {}).filter(
          ({ format }) => format === 'chance',
        );
        const extremes = chances.flatMap((each) => each['x-extreme'] ?? []);
        expect([name, chances.filter((each) => !each['x-tone']), extremes]).toEqual([
          name,
          [],
          [...new Set(extremes)],
        ]);
      }
    });

    it('asks yes or no where a flag has a default, and names the items of a sheet by more than their keys', () => {
      const lacking = commands.flatMap(({ name, body }) =>
        Object.entries<any>(schemaOf(body).properties).flatMap(([key, field]) => {
          const { yesOrNo, mustChoose, suggests } = hintsOf(field);
          const isFlag = [field, ...(field.anyOf ?? [])].some(({ type }) => type === 'boolean');
          const isUnasked = isFlag && /default/i.test(field.description ?? '') && !yesOrNo && !mustChoose;
          const isUnnamed =
            suggests && 'key' in suggests && /^(id|number)$/.test(suggests.key!) && !suggests.label;
          return isUnasked || isUnnamed ? `${name}.${key}` : [];
        }),
      );
      expect(lacking).toEqual([]);
    });

    it('lets no grave command destroy all of something by default', () => {
      const unasked = commands
        .filter(({ presentation }) => presentation?.grave)
        .flatMap(({ name, body }) =>
          Object.entries<any>(schemaOf(body).properties)
            .filter(
              ([, field]) => /by default,? all/i.test(field.description ?? '') && !hintsOf(field).mustChoose,
            )
            .map(([key]) => `${name}.${key}`),
        );
      expect(unasked).toEqual([]);
    });

    it('gives each die a title', () => {
      expect(
        commands
          .filter(({ rolls = {} }) => Object.values<any>(rolls).some(({ title }) => !title))
          .map(({ name }) => name),
      ).toEqual([]);
    });

    it('throws only the dice that a command declares, and the common ones in their order', () => {
      const faults = new Set<string>();
      for (const play of ALL_PLAYS.filter((each) => each.ruleset === ruleset))
        fc.sample(games(play, 100), { seed: 17, numRuns: 4 }).forEach((steps, index) => {
          const game = new Tabletop(ruleset, {
            seed: `game ${index}`,
            options: play.options?.[index % play.options.length],
          });
          for (const { name, body } of steps) {
            const answer = game.attempt(name, body);
            if (answer instanceof Refusal || name === 'AdvanceTime') continue;
            const declared = diceOf(ruleset.commands.get(name)!);
            const thrown = answer.events.flatMap(({ data }) => diceIn(data));
            for (const { purpose, sides } of thrown) {
              const die = declared.find((each) => each.purpose === purpose);
              const count = thrown.filter((each) => each.purpose === purpose).length;
              if (!die || sides > die.sides || (!die.rare && count > (die.count ?? count)))
                faults.add(`${name}: ${count} ${purpose} d${sides}`);
            }
            const fixed = declared.filter(({ rare, count }) => !rare && count).map(({ purpose }) => purpose);
            const order = [...new Set(thrown.map(({ purpose }) => purpose))].filter((each) =>
              fixed.includes(each),
            );
            if (String(order) !== String(fixed.filter((each) => order.includes(each))))
              faults.add(`${name}: ${order}`);
          }
        });
      expect([...faults]).toEqual([]);
    });
  },
);

it('heads a counterspell by whether it won', () => {
  const command = presentedCommand(battleMagic.commands.get('Counterspell')!, battleMagic);
  expect(headlineOf(command, { countered: true, corruption: [] })).toEqual({
    text: 'The spell is countered',
    tone: 'good',
  });
  expect(headlineOf(command, { countered: false, corruption: [] })).toEqual({
    text: 'The counterspell fails',
    tone: 'warn',
  });
  expect([command.best, command.worst]).toEqual(['countered', 'annihilation']);
});

it('marks the dead, and tells how near the next stage is', () => {
  const game = new Tabletop(eldritch);
  game.send('CreateCharacter', {
    name: 'Ada',
    kind: 'none',
    level: 1,
    alignment: 'neutral',
    abilities: { wis: 12 },
    corruption: 9,
  });
  game.send('ImposeCondition', { character: 'ada', kind: 'dead', reason: 'A fall' });
  const characters = presentedCollection(
    eldritch.readables.find(({ collection }) => collection.path === 'characters')!,
  );
  const view = game.view(AnyCharacter, 'ada')!;
  expect(marksOf(characters, view).map(({ title }) => title)).toEqual(['Dead']);
  expect(readMeter(characters.meters[0], view)).toEqual({ value: 9, limit: 12, left: 3 });
});

it('refuses a player a field of the Judge’s at any depth, but not its harmless value', () => {
  const game = new Tabletop(empress);
  game.send('CreateCharacter', { name: 'Ada', tradition: 'sorcerer', level: 3, spells: ['ignite'] });
  const cast = (more: object) =>
    game.attempt('CastSpell', { character: 'ada', spell: 'ignite', ...more }, player('ada'));
  expect(cast({ choices: { flammable: false } })).toMatchObject({
    code: 'forbidden',
    detail: expect.stringContaining('“Flammable”'),
  });
  expect(cast({ restrictionMet: true })).toMatchObject({ code: 'forbidden' });
  expect(cast({ restrictionMet: false })).not.toBeInstanceOf(Refusal);
});

it('an extension keeps what its base declares, but for a main act that it removes', () => {
  const kept = extendRuleset(battleMagic, { id: 'kept', name: 'Kept' });
  expect(presentedRuleset(kept)).toEqual(presentedRuleset(battleMagic));
  const bare = extendRuleset(battleMagic, { id: 'bare', name: 'Bare', remove: { commands: ['CastSpell'] } });
  expect(presentedRuleset(bare).mainAct).toBe('Counterspell');
});

it('a declaration that names what does not exist is a fault', () => {
  const { definition } = battleMagic;
  const presentation = {
    startsFrom: { victim: {} },
    headlines: [['Won', 'good', { outcome: 'won' }, { 'SpellCast.*.outcome': 'lost', Cheered: true }]],
    leads: ['prize'],
  } as const;
  const commands = definition.commands.map((each) =>
    each.name === 'CastSpell'
      ? { ...each, presentation, withSpell: { doing: 'casting', at: 'caster' } }
      : each,
  );
  expect(faultsOf(new Ruleset({ ...definition, commands, presentation: { mainAct: 'Juggle' } }))).toEqual([
    'Its main act is Juggle, which is no command.',
    'The presentation of CastSpell starts from victim, which names nothing that has a view.',
    'The presentation of CastSpell expects outcome to be "won", which it never is.',
    'The presentation of CastSpell expects SpellCast.*.outcome to be "lost", which it never is.',
    'The presentation of CastSpell names the field Cheered, and there is none.',
    'The presentation of CastSpell tells of a spell at caster, where its plan names none.',
    'The presentation of CastSpell names the field prize, and there is none.',
  ]);
});
