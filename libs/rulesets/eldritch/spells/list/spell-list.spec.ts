import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { TAGGED_TYPES, type Shade, type SpellType } from '../../words/magic.js';
import { SPELL_LIST, type ListedSpell } from './index.js';

const named = (name: string) => SPELL_LIST.find((spell) => spell.name === name);
const where = (test: (spell: ListedSpell) => unknown) => SPELL_LIST.filter(test);
const namesWhere = (test: (spell: ListedSpell) => unknown) =>
  where(test)
    .map(({ name }) => name)
    .sort();

describe('the spell list', () => {
  it('has 351 spells whose names differ in more than case and punctuation', () => {
    const letters = SPELL_LIST.map(({ name }) => name.toLowerCase().replace(/[^a-z0-9]/g, ''));
    expect(letters).toHaveLength(351);
    expect(new Set(letters).size).toBe(351);
  });

  it('writes names in plain ASCII, without the mark of a reversible spell', () => {
    expect(namesWhere(({ name }) => !/^[A-Z][A-Za-z ,'&-]*[A-Za-z]$/.test(name))).toEqual([]);
  });

  it.each([
    ['black', [15, 15, 15, 15, 15, 15, 2, 4, 3]],
    ['grey', [16, 16, 16, 16, 16, 16, 0, 1, 2]],
    ['white', [27, 27, 27, 22, 22, 22, 4, 1, 1]],
  ])('counts the %s spells of each level', (shade, counts) => {
    const count = (level: number) => where((spell) => spell.shade === shade && spell.level === level).length;
    expect([1, 2, 3, 4, 5, 6, 7, 8, 9].map(count)).toEqual(counts);
  });

  it('carries the printed tags, with the three spells of any element under each element', () => {
    const counts = TAGGED_TYPES.map((tag) => [tag, where(({ types }) => types.includes(tag)).length]);
    expect(Object.fromEntries(counts)).toEqual({
      death: 24,
      necromancy: 24,
      enchantment: 42,
      illusion: 21,
      transmogrification: 39,
      air: 16 + 3,
      earth: 18 + 3,
      fire: 19 + 3,
      water: 15 + 3,
    });
  });

  it('declares every type that the book does not tag as a label', () => {
    const tagged = new Set<SpellType>(TAGGED_TYPES);
    for (const { name, types, labelledTypes } of SPELL_LIST) {
      expect([name, labelledTypes]).toEqual([name, [...new Set(types)].filter((type) => !tagged.has(type))]);
    }
  });

  it('labels the shade of the 14 rituals that the chapter does not describe, and no other', () => {
    expect(where(({ shadeLabelled }) => shadeLabelled).map(({ level }) => level >= 7)).toEqual(
      Array(14).fill(true),
    );
    expect(namesWhere(({ level, shadeLabelled }) => level >= 7 && !shadeLabelled)).toEqual([
      'Gate',
      'Holy Word',
      'Lair of Power',
      'Symbol',
    ]);
  });

  it("takes a reverse from a description where the list's mark is missing", () => {
    expect(named('Dispel Evil')?.reversible).toBe(true);
    expect(named('Illumination')?.reversible).toBe(true);
    expect(named('Illumination, Continual')?.reversible).toBe(true);
    expect(where(({ reversible }) => reversible)).toHaveLength(46 + 3);
  });

  it("takes a level from the list where a description's header differs", () => {
    expect(named('Endless Slumber')?.level).toBe(4);
  });
});

describe("the chapter's examples", () => {
  it.each([
    ['Tenebrosity', { level: 1, shade: 'black' }],
    ['Deathless Minion', { level: 2, shade: 'black' }],
    ['Burning Sparks', { level: 2, shade: 'grey' }],
    ['Fangs of the Earth', { types: ['earth', 'blast'] }],
    ['Bane-rune', { level: 1 }],
    ['Animate Dead', { level: 4, castingTime: null }],
    ['Choking Grip', { level: 1, castingTime: null }],
    ['Enslave', { level: 6 }],
    ['Counterspell', { level: 1 }],
    ['Cure Light Wounds', { level: 1 }],
    ['Cure Moderate Wounds', { level: 2 }],
    ['Fear', { level: 4 }],
    ['Phoenix Aura', { level: 5 }],
    [
      'Summon Invisible Stalker',
      { level: 6, castingTime: { amount: 1, unit: 'turns' }, limit: { uses: 1, per: 'week' } },
    ],
    ['Undetectable Curse', { shade: 'black', types: ['detection'] }],
    ['Cause Light Wounds', { shade: 'black', types: ['healing'] }],
    ['Cause Disease', { shade: 'black', types: ['healing'] }],
    ['Protection from Good', { shade: 'black', types: ['protection'] }],
    ['Bane', { shade: 'black', types: ['protection'] }],
    ['Display of Power', { shade: 'grey', types: ['enchantment'] }],
    ['Voice of Persuasion', { shade: 'grey', types: ['enchantment'] }],
    ['Voice of Command', { shade: 'grey', types: ['enchantment'] }],
    ['Inspire Awe', { shade: 'white', types: ['enchantment'] }],
  ])('%s is %j', (name, facts) => {
    expect(named(name)).toMatchObject(facts);
  });
});

describe('complex spells', () => {
  const limitedTo = (uses: number, per: string) =>
    namesWhere(({ limit }) => limit?.uses === uses && limit.per === per);

  it('take one turn to cast', () => {
    expect(
      namesWhere(({ castingTime }) => castingTime?.amount === 1 && castingTime.unit === 'turns'),
    ).toEqual([
      'Atonement',
      'Clairaudience, Greater',
      'Clairvoyance, Greater',
      'Corrupting Dream',
      'Find Place of Power',
      'Mirage',
      'Shared Dream',
      'Summon Invisible Stalker',
    ]);
    expect(where(({ castingTime }) => castingTime)).toHaveLength(8);
  });

  it('come once a day', () => {
    expect(limitedTo(1, 'day')).toEqual([
      'Clairaudience, Greater',
      'Clairvoyance, Greater',
      'Conjure Cacodemon Spawn',
      'Conjure Dybbuk',
      'Conjure Elemental',
      'Conjure Fiend',
      'Conjure Genie',
      'Conjure Hellion',
      'Conjure Imp',
      'Summon Insect Swarm',
      'Summon Manes',
      'Summon Ooze',
    ]);
  });

  it('come once a day for each element', () => {
    expect(where(({ limit }) => limit?.eachOption).map(({ name }) => name)).toEqual([
      'Conjure Elemental',
      'Conjure Genie',
    ]);
  });

  it('come once a week', () => {
    expect(limitedTo(1, 'week')).toEqual([
      'Prophetic Dream',
      'Summon Hell Hounds',
      'Summon Invisible Stalker',
      'Summon Shadows',
    ]);
  });

  it('have no other limit: one on the subject, as in atonement, is none on the caster', () => {
    expect(named('Atonement')?.limit).toBeNull();
    expect(where(({ limit }) => limit)).toHaveLength(10 + 2 + 4);
  });
});

describe('the shade checklist', () => {
  const HARM_ONLY_UNDEAD = ['Angelic Aura', 'Destroy Dead', 'Smite Undead', 'Turn to Dust'];
  const SUMMON_FROM_OTHER_PLANES = /^(Conjure |Summon (?!Weather)|Contact Other Sphere|Commune|Gate)/;
  const ARRIVE_BY_THEMSELVES = /^(Call of |Avian Messenger)/;

  /** The list's own shade stands where the checklist would give another. */
  const PRINTED_OTHERWISE = [
    'Destroy Dead',
    'ESP',
    'Holy Word',
    'Necromantic Invulnerability',
    'Scry',
    'Sorcerous Blast',
    'Sorcerous Bolt',
    'Symbol',
    'Telepathy',
    'Wizard Eye',
  ];

  /** Black first, then grey, then white; every shade where the answer turns on more than type and name. */
  function checklistAllows({ name, types, reversible }: ListedSpell): Shade[] {
    const is = (...any: SpellType[]) => any.some((type) => types.includes(type));
    if (is('death', 'necromancy')) return HARM_ONLY_UNDEAD.includes(name) ? ['white'] : ['black'];
    if (is('summoning') && SUMMON_FROM_OTHER_PLANES.test(name)) return ['black'];
    if (is('detection', 'healing', 'protection')) return reversible ? ['white', 'black'] : ['white'];
    if (is('blast', 'wall')) return ['grey'];
    if (is('summoning') && ARRIVE_BY_THEMSELVES.test(name)) return ['white'];
    if (is('movement')) return ['white', 'grey'];
    return ['white', 'grey', 'black'];
  }

  const agrees = (spell: ListedSpell) => checklistAllows(spell).includes(spell.shade);

  it('agrees with every shade but ten printed ones', () => {
    expect(namesWhere((spell) => !agrees(spell))).toEqual(PRINTED_OTHERWISE);
  });

  it('gives the labelled rituals their shade, and white to those that it does not catch', () => {
    fc.assert(
      fc.property(fc.constantFrom(...where(({ shadeLabelled }) => shadeLabelled)), (ritual) => {
        expect(ritual.shade).toBe(checklistAllows(ritual)[0]);
      }),
      { seed: 351, numRuns: 200 },
    );
  });
});
