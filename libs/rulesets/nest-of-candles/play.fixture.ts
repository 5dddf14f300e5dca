import { expect } from '@jest/globals';
import fc from 'fast-check';
import { between, move, passing, sometimes, type Play, type Step } from '../random-play.fixture.js';
import { ALIGNMENTS } from './sheet/alignment.js';
import { ABILITIES } from './terms/abilities.js';
import { Character } from './sheet/character.js';
import { nestOfCandles } from './index.js';
import { ADEPT, arcanist, FERDINAND, vaudin } from './sheets.fixture.js';

const CAST = ['adept', 'ione', 'maman', 'papa', 'ferdinand'];

const SMOULDERING = [
  {
    kind: 'lay',
    lasts: { amount: '1d4', unit: 'day' },
    hooks: [{ kind: 'score', score: 'dex', add: -2 }],
    course: [{ after: { amount: 9, unit: 'hour' }, repeats: true, does: [{ kind: 'harm', amount: '1d2' }] }],
    onEnd: [{ kind: 'heal', amount: '1d4' }],
  },
];

const OPENING: readonly Step[] = (
  [
    ['CreateCharacter', { ...ADEPT, maxHitPoints: 40 }],
    [
      'CreateCharacter',
      {
        ...arcanist(5, 16, ['sleep', 'shield', 'web', 'magic missile', 'hold person', 'heroism']),
        maxHitPoints: 20,
        reservedLevels: 2,
      },
    ],
    ['CreateCharacter', vaudin('Maman', 20, { diplomacy: 12 })],
    ['CreateCharacter', vaudin('Papa', 8)],
    ['CreateCharacter', { ...FERDINAND, maxHitPoints: 9, damage: 11 }],
    ['PrepareItem', { character: 'adept', item: 'Sword', spent: 9000 }],
    ['PrepareSelf', { character: 'adept', spent: 9000 }],
    ['BeginImbuing', { character: 'adept', theme: 'fire' }],
    ['ResolveBindingAct', { character: 'adept', challengeMet: true, cr: 12, rolls: { binding: [10] } }],
    ['SettlePower', { character: 'adept', spell: 'fireball' }],
    ['BindTaskSpirit', { character: 'maman', spirit: 'Ti-Jean' }],
    ['ChooseAspect', { character: 'maman', creature: 'formians' }],
    ['ChooseAspect', { character: 'maman', creature: 'treant' }],
    ['DefineSpell', { name: 'Wick', level: 1, lists: ['arcanist', 'vaudin'], effects: SMOULDERING }],
    ['BrewPotion', { character: 'maman', spell: 'virtue' }],
    ['GiveConsent', { character: 'papa', to: 'maman' }],
    ['BindTaskSpirit', { character: 'papa', spirit: 'Bossou' }],
    [
      'TaskSpirit',
      {
        character: 'papa',
        spirit: 'Bossou',
        spell: 'wick',
        targets: ['maman'],
        hold: true,
        rolls: { diplomacy: [20] },
      },
    ],
    ['ApplyAbilityEffect', { character: 'ione', name: 'Splendor', ability: 'cha', change: 4 }],
    ['UpdateCharacter', { character: 'ione', level: 6, reason: 'She has earned it' }],
  ] as const
).map(([name, body]) => ({ name, body }));

const one = fc.constantFrom;
const character = one(...CAST);
const adept = one('adept');
const ione = one('ione');
const mambo = one('maman', 'maman', 'papa');
const reason = one('The story calls for it');
const item = one('Sword', 'sword', 'constructor');
const theme = one('fire', 'frost');
const spent = between(0, 30_000);
const alignment = one(...ALIGNMENTS);
const ability = one(...ABILITIES);
const duration = sometimes(between(1, 200_000));
const divine = one('entangle', 'barkskin', 'wick', 'virtue', 'cure light wounds');
const arcane = one('sleep', 'shield', 'web', 'blur', 'magic missile', 'hold person', 'heroism');
const targets = fc.uniqueArray(character, { maxLength: 2 });
const mood = one('placid', 'placid', 'angry');
const spirit = one('Ti-Jean', 'Ti-Jean', 'Bossou');
const creature = one('formians', 'treant', 'stirges');
const effect = one('Poison', 'Splendor');
const vassal = fc.record({ character, cr: one(0.5, 3), power: one('attacks') });

const MOVES = [
  passing(
    16,
    between(0, 40_000),
    between(1, 5).map((days) => days * 86_400),
  ),
  move(1, 'CreateCharacter', { name: one('Guard'), level: between(1, 40), race: one('elf', 'gnome') }),
  move(3, 'UpdateCharacter', {
    character,
    reason,
    level: sometimes(one(1, 6, 11, 21, 40)),
    abilities: sometimes(fc.record({ cha: between(0, 24) })),
    classes: sometimes(one({}, { arcanist: 1 }, { vaudin: 4, arcanist: 1 })),
    maxHitPoints: sometimes(between(1, 60)),
  }),
  move(1, 'RetireCharacter', { character, reason }),
  move(2, 'InterruptActivity', { character }),
  move(3, 'AdjustDamage', { character, points: between(-30, 30), reason }),
  move(3, 'ApplyAbilityEffect', { character, name: effect, ability, change: between(-12, 8), duration }),
  move(2, 'EndAbilityEffect', { character, name: effect }),
  move(2, 'GiveConsent', { character: mambo, to: mambo }),
  move(2, 'WithdrawConsent', { character: mambo, to: mambo }),
  move(1, 'DefineSpell', { name: one('Candle Ward'), level: between(0, 9) }),
  move(1, 'UpdateSpell', { spell: one('wick'), reason, save: one('will', null), harmless: fc.boolean() }),
  move(1, 'EndEffect', { character: mambo, spell: one('wick') }),
  move(4, 'Rest', { character }),

  move(4, 'PrepareItem', { character: adept, item, spent }),
  move(3, 'PrepareSelf', { character: adept, spent }),
  move(1, 'GrantMagicItem', { character, item, theme, value: spent }),
  move(1, 'GiveItem', { character: adept, item, to: character }),
  move(1, 'DiscardItem', { character: adept, item }),
  move(5, 'BeginBindingAct', { character: adept, item, theme }),
  move(3, 'BeginImbuing', { character: adept, theme }),
  move(1, 'SetChallenge', { character: adept, challenge: reason }),
  move(1, 'AbandonBindingAct', { character: adept }),
  move(7, 'ResolveBindingAct', {
    character: adept,
    challengeMet: fc.boolean(),
    cr: between(8, 25),
    drawback: sometimes(one('moderate', 'severe')),
    failure: sometimes(one('cursed')),
    curse: one('It whispers at night'),
    powersLost: sometimes(one(true)),
  }),
  move(2, 'SettlePower', { character: adept, item: sometimes(item), description: reason }),
  move(2, 'RemoveCurse', { character: adept, item: sometimes(item), by: one('wish', 'other') }),
  move(1, 'PriceSpellLikeAbility', { character, spell: arcane }),
  move(2, 'UseSpellLikeAbility', { character: adept, spell: one('fireball'), targets }),

  move(3, 'ChangeAlignment', { character, alignment, ability }),
  move(2, 'ArrangeAlignmentQuest', { character: mambo, alignment, description: reason }),
  move(2, 'ResolveAlignmentQuest', { character: mambo, completed: fc.boolean() }),

  move(4, 'BrewPotion', {
    character: mambo,
    spell: divine,
    drinker: sometimes(character),
    helpers: sometimes(fc.tuple(mambo)),
  }),
  move(4, 'DrinkPotion', { character: mambo, spell: divine, brewer: sometimes(mambo) }),
  move(1, 'BindTaskSpirit', { character: mambo, spirit }),
  move(1, 'ReleaseTaskSpirit', { character: mambo, spirit }),
  move(4, 'TaskSpirit', { character: mambo, spirit, spell: divine, targets, hold: fc.boolean() }),
  move(2, 'ChooseAspect', { character: mambo, creature }),
  move(2, 'DescribeAspect', {
    character: mambo,
    creature,
    str: between(1, 30),
    dex: between(1, 30),
    con: between(1, 30),
    hitPoints: between(5, 120),
  }),
  move(4, 'AssumeAspect', {
    character: mambo,
    creature,
    power: one('attacks', 'movement', 'body'),
    duration,
    vassals: sometimes(fc.tuple(vassal)),
  }),
  move(3, 'EndAspect', { character: mambo }),

  move(2, 'LearnSpell', { character: ione, spell: arcane }),
  move(1, 'ReserveSpellLevels', { character: ione, spellLevel: between(0, 3) }),
  move(2, 'ResearchSpell', { character: ione, spell: arcane, duration, succeeds: fc.boolean() }),
  move(3, 'StudySpellbook', { character: ione, mood }),
  move(1, 'SetMood', { character: ione, mood }),
  move(5, 'CastSpell', { character: ione, spell: arcane, targets }),

  move(3, 'Stabilize', { character: one('ferdinand', 'ferdinand', 'ione') }),
  move(4, 'TrainLevel', {
    character,
    class: one('arcanist', 'vaudin', 'constructor'),
    buddy: character,
    abilityIncrease: sometimes(ability),
  }),
  move(1, 'ReadyGear', { character, inHand: fc.array(one('bow', 'sword', 'shield'), { maxLength: 2 }) }),
];

export const NEST_OF_CANDLES_PLAY: Play = {
  ruleset: nestOfCandles,
  opening: OPENING,
  moves: MOVES,
  secret: { text: /whispers/, revealedBy: [] },
  check(game) {
    const sheets = new Map<string, any>(CAST.map((id) => [id, game.view(Character, id)]));
    for (const [id, sheet] of sheets) {
      const { damage, spellLevels, reservedLevels, spellLikeAbilities, aspect, act, items, vaudin } = sheet;
      const usesLeft = spellLikeAbilities.map((each: any) => each.usesLeft);
      expect(Math.min(damage, spellLevels, reservedLevels, ...usesLeft)).toBeGreaterThanOrEqual(0);
      expect(new Set(sheet.spells).size).toBe(sheet.spells.length);
      if (act?.item) expect(items.map(({ name }: any) => name)).toContain(act.item);
      if (aspect?.lentBy) expect(sheets.get(aspect.lentBy).aspect.vassals).toContain(id);
      if (sheet.retired) continue;
      const ends = [aspect?.until, ...sheet.effects.map(({ until }: any) => until)];
      for (const end of [...ends, ...(vaudin?.potions ?? []).map(({ spoilsAt }: any) => spoilsAt)]) {
        expect(end ?? Infinity).toBeGreaterThan(game.time);
      }
    }
  },
};
