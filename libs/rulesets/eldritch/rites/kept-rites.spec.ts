import { describe, expect, it } from '@jest/globals';
import { Refusal } from '@leyline/kernel';
import { JUDGE, player } from '@leyline/kernel/testing';
import { MAGE, Site } from '../places/site.fixture.js';
import { Spell } from '../spells/spell.js';

const CASTER = { ...MAGE, traditions: ['liturgical'], implements: { liturgical: 6 } };
const RITES = ['BlessPlace', 'BanePlace', 'DispelPlace'];

function siteOf(altar: string, judgeOnly: string[], place: object = {}, choices: object = {}) {
  return new Site(place, { ...choices, options: { judgeOnly } }).altar(altar).housing(CASTER);
}

/** Each readies a manner as the Judge, and gives the command that works the spell by it. */
const MANNERS: Record<string, (game: Site, form: { spell: string }) => [string, object]> = {
  slot: (_, form) => ['CastSpell', form],
  ceremony: (_, form) => ['PerformCeremony', form],
  song(game, form) {
    game.update('mage', { kind: 'spellsinger' });
    return ['SingSpell', form];
  },
  trinket(game, form) {
    game.act('CreateTrinket', 'mage', { spell: form.spell, rolls: { ceremony: [20] } });
    return ['UseTrinket', form];
  },
  scroll(game, form) {
    const { item } = game.act('ScribeScroll', 'mage', {
      ...form,
      workshop: 1_000_000,
      rolls: { research: [20] },
    });
    return ['UseMagicItem', { item: item.id }];
  },
};

const attempt = (game: Site, name: string, body: object, caller = player('mage')) => {
  const answer = game.attempt(name, { character: 'mage', ...body }, caller);
  return answer instanceof Refusal ? answer.code : 'done';
};

describe.each([
  ['BlessPlace', 'chaotic', { spell: 'bless' }],
  ['BanePlace', 'lawful', { spell: 'bane' }],
  ['DispelPlace', 'chaotic', { spell: 'dispel-evil' }],
  ['DispelPlace', 'lawful', { spell: 'dispel-evil', reversed: true }],
])('where %s is the Judge’s, at a %s altar', (rite, altar, form) => {
  it.each(Object.entries(MANNERS))('a player cannot do it by a %s', (_, ready) => {
    const game = siteOf(altar, [rite]);
    expect(attempt(game, ...ready(game, form))).toBe('forbidden');
  });

  it('a player has no odds of it, and cannot do it by a copy of the spell', () => {
    const game = siteOf(altar, [rite]);
    expect(game.askOdds('CastSpell', { character: 'mage', ...form }, player('mage'))).toBeInstanceOf(Refusal);
    const { level, shade, effects }: any = game.view(Spell, form.spell);
    game.send('DefineSpell', { name: 'Copy', level, shade, effects });
    game.update('mage', { repertoire: ['copy'] });
    expect(attempt(game, 'CastSpell', { ...form, spell: 'copy' })).toBe('forbidden');
  });

  it.each([
    ['the Judge', [rite], JUDGE],
    ['a player who is kept only from the other rites', RITES.filter((each) => each !== rite), player('mage')],
  ])('%s changes the place', (_, judgeOnly, caller) => {
    const game = siteOf(altar, judgeOnly);
    const before = game.site;
    expect(attempt(game, 'CastSpell', form, caller)).toBe('done');
    expect(game.site).not.toEqual(before);
  });

  it('the spell works in a hidden place, and leaves it alone', () => {
    const game = siteOf(altar, [rite], { hidden: true });
    const before = game.site;
    expect(attempt(game, 'CastSpell', form)).toBe('done');
    expect(game.site).toEqual(before);
  });

  it('the spell works where there is nothing to change, and spares an altar that is raised meanwhile', () => {
    const game = new Site({}, { pacing: 'clocked', options: { judgeOnly: [rite] } }).housing(CASTER);
    expect(attempt(game, 'CastSpell', form)).toBe('done');
    const before = game.altar(altar).site;
    game.advance({ rounds: 1 });
    expect(game.recorded('SpellCast')).toHaveLength(1);
    expect(game.site).toEqual(before);
  });
});

it('a player who is kept from DispelPlace can still work Dispel Evil on a creature', () => {
  expect(attempt(siteOf('chaotic', RITES), 'CastSpell', { spell: 'dispel-evil', subjects: ['mage'] })).toBe(
    'done',
  );
});
