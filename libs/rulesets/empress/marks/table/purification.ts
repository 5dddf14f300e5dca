import { page, situational, STRICTURE } from './page.js';

export const PURIFICATION_MARKS = page(
  'purification',
  [
    ['holy-tattoo', 'Is bound to wear a sacred tattoo', STRICTURE],
    ['daily-meditation', 'Owes an hour of meditation each day', STRICTURE],
    ['blessed-meals', 'Spends a round blessing anything eaten or drunk, potions too', STRICTURE],
    ['detached', 'Is cool and remote', { changes: { mind: 2, spirit: -1 } }],
    ['empathic', 'Feels what others feel', { changes: { mind: -1, spirit: 1 } }],
    [
      'beloved-by-children',
      'Draws children, who tag along in town at awkward times',
      { ...situational([3, 'Spirit with children']), test: { oneIn: 6 } },
    ],
  ],
  [
    ['no-meat', 'Abstains from meat', STRICTURE],
    ['holy-symbol', 'Keeps a holy symbol in plain view', STRICTURE],
    ['scarification', 'Is bound to bear ritual scars for all to see', STRICTURE],
    ['night-fast', 'Fasts from dusk to dawn', STRICTURE],
    [
      'slow-to-strike',
      'Needs a save to strike the first blow at a foe',
      { test: { ability: 'spirit', dc: 14 } },
    ],
    ['white-hair', 'Has white hair'],
  ],
  [
    ['flower-eater', 'Lives on flowers alone'],
    ['healers-duty', 'Heals anyone peaceable who asks', STRICTURE],
    [
      'odd-speech',
      'Has a grating way of speaking',
      {
        trait: 'odd-speech',
        variants: ['inverted word order', 'no articles', 'very slow', 'needlessly long words'],
      },
    ],
    ['old-enmities', 'Never works with a traditional enemy', STRICTURE],
    ['oathkeeper', 'Keeps every promise', STRICTURE],
    ['flagellant', 'Is stiff from the scourge', { changes: { dexterity: -1 } }],
  ],
  [
    ['pacifist', 'Attacks only abominations', STRICTURE],
    ['poverty', 'Owns only what can be carried', STRICTURE],
    ['truthful', 'Tells no knowing lie', STRICTURE],
    ['law-abiding', 'Obeys every law', STRICTURE],
    ['no-retreat', 'Stands fast against abominations', STRICTURE],
    ['samaritan', 'Helps all the deserving who ask', STRICTURE],
  ],
);
