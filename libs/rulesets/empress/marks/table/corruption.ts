import { page, situational, STRICTURE } from './page.js';

export const CORRUPTION_MARKS = page(
  'corruption',
  [
    ['hairless', 'Has no hair anywhere'],
    ['gravelly-voice', 'Speaks in an unnerving growl', situational([-1, 'Spirit to charm'])],
    [
      'dark-presence',
      'Has an air of menace',
      situational([1, 'Spirit to intimidate'], [-1, 'Spirit to put others at ease']),
    ],
    ['moles', 'Has a face dotted with bristly moles', situational([-1, 'Spirit to seduce'])],
    ['acid-spittle', 'Has spit that stings: in the eyes, it costs a foe an action'],
    ['third-nipple', 'Has a nipple too many'],
  ],
  [
    ['unnerves-animals', 'Frightens animals, and can neither handle nor easily ride them'],
    ['foul-breath', 'Has dreadful breath', situational([-3, 'Spirit to seduce'])],
    ['rude-shadow', 'Casts a shadow that gestures rudely; onlookers may notice once a turn'],
    ['cruel-laughter', 'Needs a save not to laugh at a tale of woe', { test: { ability: 'spirit', dc: 10 } }],
    ['bloody-tears', 'Weeps blood'],
    ['false-smile', 'Cannot smile and be believed'],
  ],
  [
    ['blood-drinker', 'Lives on blood alone'],
    [
      'daily-potion',
      'Needs a 1 gp potion each day, or has −1 on every roll from headache',
      { ...STRICTURE, trait: 'needs-potion' },
    ],
    [
      'sickened-by-children',
      'Needs a save not to retch at a child’s touch',
      { test: { ability: 'toughness', dc: 14, die: { sides: 6, of: 'rounds of vomiting' } } },
    ],
    ['hallucinations', 'One day in twenty, sees something shocking', { trait: 'hallucinations' }],
    [
      'bloody-gold',
      'Makes gold bleed by handling it',
      { test: { die: { sides: 6, of: 'rounds until the gold is bloody' } } },
    ],
    [
      'spoils-food',
      'Rots the food they carry',
      { test: { die: { sides: 6, of: 'days until the food spoils' } } },
    ],
  ],
  [
    ['shock', 'Suffered a psychological shock', { trait: 'shock' }],
    [
      'tentacle',
      'Has a working tentacle for a limb',
      {
        variants: ['left arm', 'right arm', 'left leg', 'right leg'],
        ...situational([-4, 'Dexterity with it, if an arm'], [-10, 'feet of movement, if a leg']),
      },
    ],
    [
      'constant-pain',
      'Hurts always: −1 on every roll with drugs, or −3 on a failed morning save without',
      { trait: 'constant-pain' },
    ],
    [
      'rotting',
      'Is partly rotten',
      { changes: { toughness: -2 }, ...situational([-2, 'Spirit for charisma']) },
    ],
    ['unhealing', 'Heals ability damage only by magic', { trait: 'unhealing' }],
    ['ill-luck', 'Is bad luck to stand near', situational([-1, 'the Luck tests of all within 10 feet'])],
  ],
);
