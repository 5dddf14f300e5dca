import { days, grants, hours, perLevel, rounds, turns, type Hook } from '@leyline/mechanics';
import { FLESHLESS } from '../../../words/creatures.js';
import type { Trait } from '../../../words/vocabulary.js';
import type { Deed } from '../../doing/deeds.js';
import type { Choice, Descriptions } from '../description.js';
import { eachRound, harm, heal, later, lay, LEVEL, negates, radius, type Laying } from '../notation.js';

const HUMANKIND: Trait[] = ['human', 'demi-human'];

/** Ruling: whatever its level, a human or demi-human had one Hit Die in life, so its zombie has two. */
function rising(as: 'skeleton' | 'zombie', { except = [], ...rest }: Laying): Deed[] {
  const add = as === 'zombie' ? 1 : 0;
  const hooks = (inLife: { becomes?: number }): Hook[] => [
    grants(as),
    { kind: 'score', score: 'hitDice', ...inLife, add },
  ];
  return [
    lay('risen', { ...rest, only: HUMANKIND, except, hooks: hooks({ becomes: 1 }) }),
    lay('risen', { ...rest, except: [...except, ...HUMANKIND], hooks: hooks({}) }),
  ];
}

/** A corpse walks while the spell lasts, and is then dust. */
function animating(rest: Laying = {}): Choice {
  const laying: Laying = {
    corpse: {},
    except: [...FLESHLESS, 'construct'],
    onEnd: [{ kind: 'crumble' }],
    ...rest,
  };
  return {
    of: 'What rises',
    usual: 'zombie',
    options: {
      skeleton: { effects: rising('skeleton', laying) },
      zombie: { effects: rising('zombie', laying) },
    },
  };
}

const SERVING = 'The hit points of the undead, and what it does at its master’s bidding.';
const RAISING = `Whether the remains are whole enough. ${SERVING}`;

const NOT_OF_LIFE: Trait[] = ['undead', 'construct'];
const FRESH_SKIN: Laying = {
  only: ['humanoid'],
  except: ['flayed'],
  hitDice: { most: 1 },
  corpse: { deadAtMost: { amount: 2, unit: 'week' } },
};

// Ruling: Cause Fear is in another book, so the fear lasts a turn, as the skull does.
const FEAR: Laying = { is: ['fear'], curedBy: ['remove-fear', 'dispel-magic'] };

const RISEN = { 'Hit Dice of a human or demi-human skeleton': 1, 'Hit Dice that a zombie gains': 1 };

// Ruling: the text starts at the 7th level. A lower one has the same two days.
const DAYS_DEAD = perLevel(4, { base: 2, above: 7 });

export const NECROMANCY: Descriptions = {
  'angelic-aura': {
    summary: 'A holy glow sears nearby undead each round, the weakest first.',
    range: 'self',
    duration: rounds(LEVEL),
    area: radius(15),
    targets: LEVEL,
    save: negates('death', { note: 'Made each round, for that round.' }),
    fewestFirst: true,
    effects: [
      harm('5d8', { eachRound: true, only: ['undead'] }),
      lay('engulfed', {
        only: ['undead'],
        save: 'either',
        endsWhen: ['felled', 'died'],
        course: eachRound({ kind: 'harm', amount: '5d8', unlessSaved: { versus: 'death' } }),
      }),
      lay('enchanted', { on: 'caster', save: 'either', carries: true, endsWhen: ['died'] }),
    ],
    leftToJudge: 'Who stays within the glow: end the effect for one who leaves it.',
  },
  // Ruling: the "physical statistics" that are exchanged are Strength, Dexterity, Constitution and race.
  'body-swap': {
    summary: 'Two living creatures trade bodies, and keep their minds and hit points.',
    range: 'touch',
    duration: 'permanent',
    attackThrow: true,
    targets: 2,
    save: negates('spells', { note: 'A save by either one spoils the spell.' }),
    figures: { 'most Hit Dice of a target': LEVEL },
    effects: [
      {
        kind: 'swap-bodies',
        scores: ['str', 'dex', 'con'],
        hitDice: { most: LEVEL },
        only: ['living'],
        except: ['incorporeal'],
      },
    ],
    leftToJudge:
      'The attack throws to touch the unwilling, whether either is gaseous, and the attacks and powers of each new body.',
  },
  'deathless-minion': {
    summary: 'One corpse of any size serves as a skeleton or zombie, then falls to dust.',
    range: 30,
    duration: hours(1),
    targets: 1,
    figures: RISEN,
    choice: animating(),
    leftToJudge: RAISING,
  },
  // Ruling: a corpse that a sinkhole has raised counts as a zombie.
  'destroy-dead': {
    summary: 'A skeleton, a zombie or a plain corpse falls to dust.',
    range: 150,
    duration: 'instantaneous',
    targets: 1,
    save: negates('death', { note: 'A plain corpse has none.' }),
    figures: { 'most Hit Dice of a target': 8 },
    effects: [
      { kind: 'slay', leavesCorpse: false, only: ['skeleton', 'zombie', 'risen'], hitDice: { most: 8 } },
      { kind: 'corpse', becomes: 'consumed' },
    ],
  },
  // Ruling: the bones fall when the day is out, and are not destroyed, so there is still a corpse.
  'fillet-and-serve': {
    summary: 'The victim’s skeleton tears free, killing it, and obeys the caster for a day.',
    range: 90,
    duration: days(1),
    targets: 1,
    save: negates('death'),
    figures: { 'Hit Dice of a human or demi-human skeleton': 1 },
    effects: [
      { kind: 'slay', leavesCorpse: true, only: ['living'], except: FLESHLESS },
      ...rising('skeleton', { except: [...FLESHLESS, ...NOT_OF_LIFE] }),
    ],
    leftToJudge: SERVING,
  },
  // Ruling: only the skins rise and crumble, so the corpses remain.
  'flay-the-slain': {
    summary: 'The skins of fresh humanoid corpses rise as flay fiends.',
    range: 30,
    duration: days(1),
    targets: LEVEL,
    figures: { 'most Hit Dice of a target': 1, 'most weeks dead': 2 },
    effects: [
      lay('flayed', { ...FRESH_SKIN, lasts: 'until-ended', curedBy: ['restore-life-and-limb'] }),
      lay('enchanted', FRESH_SKIN),
    ],
    leftToJudge:
      'Whether a skin is whole and unburned, and the fiends, which are in another book. Each lasts while its corpse is “enchanted”.',
  },
  'gentle-repose': {
    summary: 'Keeps a corpse fresh, and stops the clock on raising or animating it.',
    range: 'touch',
    duration: days(LEVEL),
    targets: 1,
    effects: [{ kind: 'corpse', becomes: 'preserved' }],
  },
  'necromantic-invulnerability': {
    summary:
      'The caster gets up from any mortal blow, though its lasting wounds remain; death magic still kills.',
    range: 'self',
    duration: hours(LEVEL),
    figures: { 'modifier to the Mortal Wounds roll': LEVEL, 'hit points on rising': 1 },
    effects: [lay('death-defying', { on: 'caster' })],
    leftToJudge:
      'What the Mortal Wounds roll means. A foe who is not engaged can still kill the caster while helpless.',
  },
  'reflesh-of-the-bones': {
    summary: 'Grows a living body on a skeleton, without the mind that it once held.',
    range: 'touch',
    duration: 'permanent',
    targets: 1,
    figures: { 'Intelligence, Wisdom and Charisma': 3 },
    effects: [
      { kind: 'corpse', becomes: 'refleshed', except: NOT_OF_LIFE },
      lay('mindless', {
        corpse: {},
        only: ['sapient'],
        except: NOT_OF_LIFE,
        curedBy: [],
        hooks: ['int', 'wis', 'cha'].map((score) => ({ kind: 'score', score, becomes: 3 })),
      }),
    ],
    leftToJudge:
      'Whether the remains are a skeleton. The one who died stays dead: to play the new creature on that sheet, cure the condition of being dead.',
  },
  'restore-semblance-of-life': {
    summary: 'The lately dead walk again at once, unmended, sterile and twice marked in soul.',
    range: 'touch',
    duration: 'instantaneous',
    targets: 1,
    figures: { 'most days dead': DAYS_DEAD },
    effects: [{ kind: 'raise', deadAtMost: days(DAYS_DEAD), tampering: ['1-5', '11-15'] }],
    leftToJudge:
      'Whether the subject died of old age or lacks a head, and what the two rolls for tampering do, beyond the scores that they cost.',
  },
  'shrieking-skull': {
    summary:
      'A flying skull that cannot be turned spreads fear by its bite, or by one scream that destroys it.',
    range: 30,
    duration: turns(1),
    save: negates('spells', { note: 'Against the fear.' }),
    figures: {
      'Armor Class': 9,
      'Hit Dice': 4,
      'extra hit points': 4,
      'flying speed in feet': 20,
      'saves as a cleric of level': 5,
      morale: 3,
      'damage of its bite': later('1d6'),
      'radius of its scream in feet': 10,
    },
    choice: {
      of: 'The attack',
      usual: 'bite',
      options: {
        bite: {
          targets: 1,
          effects: [
            harm('1d6', { save: 'either' }),
            lay('frightened', FEAR),
            lay('enchanted', { on: 'caster', save: 'either', triggered: false }),
          ],
        },
        shriek: {
          area: radius(10),
          effects: [
            lay('frightened', { ...FEAR, only: ['living'] }),
            lay('enchanted', { on: 'caster', save: 'either', again: 'ends', lasts: rounds(1) }),
          ],
        },
      },
    },
    leftToJudge:
      'The skull’s flight, attack throws and hit points. It lasts while its caster is “enchanted”, and applying the spell gives each later attack.',
  },
  'strengthen-the-unliving': {
    summary: 'Undead gain hit points for a short while.',
    range: 30,
    duration: turns(1),
    effects: [heal({ count: 1, sides: 10, plus: LEVEL }, { temporary: true, only: ['undead'] })],
    quota: { of: 'hit-dice', total: LEVEL },
  },
  'turn-to-dust': {
    summary: 'Destroys one undead creature of any kind outright.',
    range: 150,
    duration: 'instantaneous',
    targets: 1,
    save: negates('death'),
    effects: [{ kind: 'slay', leavesCorpse: false, only: ['undead'] }],
  },
  'unliving-puppet': {
    summary: 'One corpse moves as a skeleton or zombie at the caster’s thought, then falls to dust.',
    range: 60,
    duration: 'concentration',
    targets: 1,
    figures: { 'most Hit Dice of a target': 7, ...RISEN },
    choice: animating({ hitDice: { most: 7 }, sustained: true }),
    leftToJudge: RAISING,
  },
};
