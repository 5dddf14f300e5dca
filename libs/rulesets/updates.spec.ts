import { describe, expect, it } from '@jest/globals';
import { commandSchema, type Ruleset } from '@leyline/kernel';
import { Party, REASON } from './game.fixture.js';
import { RULESETS } from './index.js';

const SAVES = { paralysis: 13, death: 12, blast: 15, staffs: 11, spells: 14 };

/** For each ruleset, a sheet with no more than it needs, and a value for all that null clears. */
const SHEETS: Record<string, { bare: object; clearable: Record<string, unknown> }> = {
  eldritch: {
    bare: { kind: 'spellsinger', level: 3, alignment: 'lawful' },
    clearable: {
      class: 'elven-spellsinger',
      race: 'elf',
      progression: 'eldritch-4',
      primeRequisite: 'cha',
      companion: false,
      hitPoints: 5,
      maxHitPoints: 9,
      saves: SAVES,
    },
  },
  empress: { bare: { tradition: 'sorcerer', level: 3 }, clearable: { hitPoints: 9, cantrips: 2 } },
  'nest-of-candles': {
    bare: { level: 3 },
    clearable: { race: 'human', deity: 'Mab', loa: 'brother-jallum' },
  },
  'battle-magic': { bare: { level: 3 }, clearable: { hitPoints: 9 } },
  'dynamic-sorcery': {
    bare: { health: 10, hitPoints: 5 },
    clearable: { spellcraft: 4, alchemy: 3, useMagicDevice: 2 },
  },
};

function fieldsOf({ commands }: Ruleset): [string, any][] {
  const { properties, required = [] } = commandSchema(commands.get('UpdateCharacter')!);
  return Object.entries(properties).filter(([key]) => key !== 'rolls' && !required.includes(key));
}

const nulls = (keys: readonly string[]) => Object.fromEntries(keys.map((key) => [key, null]));

describe.each([...RULESETS])('UpdateCharacter in %s', (id, ruleset) => {
  const { bare, clearable } = SHEETS[id]!;
  const withAda = (sheet: object = {}) => new Party(ruleset).with({ name: 'Ada', ...bare, ...sheet });
  const fields = fieldsOf(ruleset);
  const groups = fields
    .map(([key, field]) => [key, Object.keys((field.anyOf?.[0] ?? field).properties ?? {})] as const)
    .filter(([, members]) => members.length > 0);

  it.each(groups)('changes one of the %s and leaves the others', (group, members) => {
    const values = Object.fromEntries(members.map((member, index) => [member, 3 + index]));
    for (const member of members) {
      const game = withAda({ [group]: values }).update('ada', { [group]: { [member]: 9 } });
      expect(game.sheet('ada')[group]).toEqual({ ...values, [member]: 9 });
    }
  });

  it('clears with null, to a sheet that never had the fields', () => {
    const game = withAda(clearable);
    expect(game.sheet('ada')).toMatchObject(clearable);
    game.update('ada', nulls(Object.keys(clearable)));
    expect(game.sheet('ada')).toEqual(withAda().sheet('ada'));
  });

  it('allows null in its schema for just those', () => {
    const nullable = fields.filter(([, { anyOf }]) => anyOf?.some(({ type }: any) => type === 'null'));
    expect(nullable.map(([key]) => key)).toEqual(Object.keys(clearable));
  });

  it('refuses null for any other, by name', () => {
    const game = withAda();
    for (const [path] of fields.filter(([key]) => !(key in clearable))) {
      const { extras } = game.refusal('UpdateCharacter', { character: 'ada', reason: REASON, [path]: null });
      expect(extras.errors).toEqual([{ path, message: expect.stringMatching(/^cannot be cleared/) }]);
    }
  });

  it('leaves CreateCharacter taking null for absent', () => {
    expect(withAda(nulls(Object.keys(clearable))).sheet('ada')).toEqual(withAda().sheet('ada'));
  });
});

describe('an eldritch sheet', () => {
  const withAda = () =>
    new Party(RULESETS.get('eldritch')!).with({
      name: 'Ada',
      ...SHEETS.eldritch!.bare,
      saves: SAVES,
      hitPoints: 9,
    });
  const faultIn = (changes: object) =>
    withAda().refusal('UpdateCharacter', { character: 'ada', reason: REASON, ...changes }).extras.errors;

  it('can lose one save, but no ability score', () => {
    const { death, ...others } = SAVES;
    expect(
      withAda()
        .update('ada', { saves: { death: null } })
        .sheet('ada').saves,
    ).toEqual(others);
    expect(faultIn({ abilities: { wis: null } })).toMatchObject([{ path: 'abilities.wis' }]);
  });

  it('records its saves whole, as the event has always held them', () => {
    const [updated] = withAda()
      .update('ada', { saves: { death: 9 } })
      .recorded('CharacterUpdated');
    expect(updated.saves).toEqual({ ...SAVES, death: 9 });
  });

  it('has present hit points just when it has a maximum', () => {
    expect(withAda().update('ada', { maxHitPoints: null }).sheet('ada')).not.toHaveProperty('hitPoints');
    expect(faultIn({ hitPoints: null })).toMatchObject([{ path: 'hitPoints' }]);
    expect(faultIn({ hitPoints: 3, maxHitPoints: null })).toMatchObject([{ path: 'hitPoints' }]);
  });
});
