import { days, hours, perLevel, rounds, turns } from '@leyline/mechanics';
import type { Deed } from '../../doing/deeds.js';
import type { Descriptions } from '../description.js';
import { harm, heal, later, lay, LEVEL, negates, radius } from '../notation.js';

const CONSUMES_CORPSE: Deed = { kind: 'corpse', becomes: 'consumed' };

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
    effects: [harm('5d8', { eachRound: true, only: ['undead'] })],
  },
  // Ruling: the "physical statistics" that are exchanged are Strength, Dexterity and Constitution.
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
      },
    ],
  },
  'deathless-minion': {
    summary: 'One corpse of any size serves as a skeleton or zombie, then falls to dust.',
    range: 30,
    duration: hours(1),
    targets: 1,
    figures: RISEN,
    effects: [CONSUMES_CORPSE],
  },
  'destroy-dead': {
    summary: 'A skeleton, a zombie or a plain corpse falls to dust.',
    range: 150,
    duration: 'instantaneous',
    targets: 1,
    save: negates('death', { note: 'A plain corpse has none.' }),
    figures: { 'most Hit Dice of a target': 8 },
    effects: [CONSUMES_CORPSE],
  },
  // Ruling: the bones fall when the day is out, and are not destroyed, so there is still a corpse.
  'fillet-and-serve': {
    summary: 'The victim’s skeleton tears free, killing it, and obeys the caster for a day.',
    range: 90,
    duration: days(1),
    targets: 1,
    save: negates('death'),
    figures: { 'Hit Dice of a human or demi-human skeleton': 1 },
    effects: [{ kind: 'slay', leavesCorpse: true }],
  },
  // Ruling: only the skins rise and crumble, so the corpses remain.
  'flay-the-slain': {
    summary: 'The skins of fresh humanoid corpses rise as flay fiends.',
    range: 30,
    duration: days(1),
    targets: LEVEL,
    figures: { 'most Hit Dice of a target': 1, 'most weeks dead': 2 },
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
  },
  'reflesh-of-the-bones': {
    summary: 'Grows a living body on a skeleton, without the mind that it once held.',
    range: 'touch',
    duration: 'permanent',
    targets: 1,
    figures: { 'Intelligence, Wisdom and Charisma': 3 },
    effects: [{ kind: 'corpse', becomes: 'refleshed' }],
  },
  'restore-semblance-of-life': {
    summary: 'The lately dead walk again at once, unmended, sterile and twice marked in soul.',
    range: 'touch',
    duration: 'instantaneous',
    targets: 1,
    figures: { 'most days dead': DAYS_DEAD },
    effects: [{ kind: 'raise', deadAtMost: days(DAYS_DEAD), tampering: ['1-5', '11-15'] }],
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
    effects: [CONSUMES_CORPSE],
  },
};
