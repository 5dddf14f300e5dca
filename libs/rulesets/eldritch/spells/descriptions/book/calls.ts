import { days, hours, perLevel, stepped, type Count } from '@leyline/mechanics';
import type { Description, Descriptions, Parts } from '../description.js';
import { bear, LEVEL } from '../notation.js';

/** Casting again keeps the same beasts another day. */
const SERVED = bear('served');

const COMPANY =
  'What is called is yours to play: it comes as near as it can, sooner from a lair close by, understands the caster and is loyal. No tack or skill in riding comes with it. End the effect if it is slain.';

/** A beast that comes on foot. */
function call(summary: string, turnsPerHex: number, figures: Description['figures'] = {}): Description {
  return {
    summary,
    range: 'special',
    duration: days(1),
    figures: {
      ...figures,
      'turns to arrive': '1d6',
      'more turns for each 6-mile hex from its native terrain': turnsPerHex,
    },
    effects: [SERVED],
    leftToJudge: COMPANY,
  };
}

// Ruling: the tables of horses and cats run from the 7th or 9th level to the 14th. Other levels use the nearest.
const called = (count: Count): Parts => ({ figures: { 'number called': count } });

export const CALLS: Descriptions = {
  'avian-messenger': {
    summary: 'A small flier carries a whispered message to a named person’s home.',
    range: 'special',
    duration: hours(12),
    figures: {
      'rounds to arrive': '2d6',
      'turns that it waits for the message': 1,
      'most rounds of message': LEVEL,
      'miles flown each hour': 48,
    },
    effects: [bear('served', { again: 'adds', dismissible: true })],
    leftToJudge:
      'The flier, the message and its delivery. The caster must know the recipient’s name or title, and home. It circles while it cannot reach either of them. End the effect when it has spoken, or has waited a turn in vain for the message.',
  },
  'call-of-the-ancient-tusk': call('A mastodon, or as great an elephant, comes to be friend and mount.', 12, {
    'number called': 1,
  }),
  'call-of-the-galloping-herd': {
    ...call('Horses come from settled or open country to be ridden or worked.', 9),
    choice: {
      of: 'The horses',
      usual: 'light',
      options: {
        light: called(stepped(7, [8, 9, 10, 11, 12, 13, 14])),
        medium: called(stepped(4, [8, 9, 11, 12, 14])),
        heavy: called(stepped(3, [8, 10, 12, 14])),
      },
    },
  },
  'call-of-the-giant-eagle': {
    summary:
      'A large roc comes to be ridden: gladly by the Lawful, sullenly by the Neutral, never for Chaos.',
    range: 'special',
    duration: days(1),
    figures: {
      'number called': 1,
      'hours to arrive': '1d6',
      'more hours for each 24-mile hex from wild mountains': 1,
    },
    effects: [{ ...SERVED, except: ['chaotic'] }],
    leftToJudge: `${COMPANY} It serves the Neutral with ill grace, and leaves if it is asked to help Chaos.`,
  },
  'call-of-the-great-cats': {
    ...call('Big cats come to be the caster’s companions.', 9),
    choice: {
      of: 'The cats',
      usual: 'mountain-lion',
      options: {
        'mountain-lion': called(stepped(5, [10, 12, 14])),
        panther: called(stepped(4, [10, 11, 14])),
        lion: called(stepped(4, [12, 14])),
        tiger: called(stepped(3, [11, 14])),
      },
    },
    table: {
      of: 'Native terrain',
      rows: {
        'mountain lion': 'Hills, mountains, barrens',
        panther: 'Clear, grass, scrub, woods, river, jungle',
        lion: 'Clear, grass, scrub, desert, jungle',
        tiger: 'Jungle',
      },
    },
  },
  'call-of-the-leviathan': {
    summary:
      'At sea or on its shore, a sperm whale comes to carry and fight, until it loses half its hit points.',
    range: 'special',
    duration: days(1),
    figures: { 'number called': 1, 'turns to arrive': '4d6' },
    effects: [SERVED],
    leftToJudge: `${COMPANY} It answers only at sea or in sight of it, and leaves after a fight that costs it half its hit points.`,
  },
  'call-of-the-wild-bear': {
    ...call('A bear of the caster’s choice comes to be a companion.', 12, { 'number called': 1 }),
    table: {
      of: 'Native terrain',
      rows: { 'black bear': 'River', 'grizzly bear': 'Woods, hills', 'cave bear': 'Mountains, barrens' },
    },
  },
  'call-of-the-wolf': call('A wolf comes from woods, hills or mountains to be a companion.', 9, {
    'number called': 1,
  }),
  'call-of-the-wolf-pack': call('Wolves come from woods, hills or mountains to be companions.', 9, {
    'number called': perLevel(1, { base: 1, every: 2 }),
  }),
};
