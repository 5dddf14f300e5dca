import { page, situational, STRICTURE } from './page.js';

export const TRANSFORMATION_MARKS = page(
  'transformation',
  [
    ['strange-eyes', 'Has eyes of an odd colour', { variants: ['red', 'lavender', 'reflective', 'white'] }],
    ['wet-dog', 'Reeks of damp hound'],
    ['extra-finger', 'Has a finger too many'],
    [
      'strange-appetite',
      'Craves something foul',
      { variants: ['rotten vegetables', 'curdled milk', 'burnt cheese', 'insects'] },
    ],
    [
      'claws',
      'Has conspicuous claws on the off hand',
      { ...situational([-1, 'hitting with the claws']), test: { die: { sides: 4, of: 'damage' } } },
    ],
    ['flexible', 'Is uncannily supple', { changes: { dexterity: 2, toughness: -1 } }],
  ],
  [
    ['musk', 'Leaves a scent that beasts can follow', situational([1, 'wilderness encounter checks'])],
    ['moonlight-prayer', 'Prays bareheaded under the moon for an hour each night', STRICTURE],
    ['daily-drink', 'Gets drunk daily, at 1 sp a time', { ...STRICTURE, trait: 'drinks' }],
    ['tail', 'Has a stub of a tail'],
    ['sacred-bath', 'Bathes an hour each month in a pool that takes 3 days to consecrate', STRICTURE],
    ['shaggy', 'Looks a beast unless often shaved'],
  ],
  [
    [
      'restless-indoors',
      'Needs a save to sleep well beneath a roof',
      { test: { ability: 'spirit', dc: 15 } },
    ],
    [
      'relentless',
      'Needs a save each round to leave a wounded foe alive',
      { test: { ability: 'spirit', dc: 16 } },
    ],
    [
      'strange-skin',
      'Has skin of an odd colour',
      { variants: ['blue', 'transparent', 'deep orange', 'teal'] },
    ],
    [
      'fangs',
      'Has fangs to bite with',
      { ...situational([-2, 'Spirit to put others at ease']), test: { die: { sides: 4, of: 'damage' } } },
    ],
    ['heavy', 'Has grown very stout', { changes: { toughness: 1, dexterity: -2 } }],
    ['loud-whisper', 'Needs luck to keep a whisper quiet', { test: { ability: 'luck' } }],
  ],
  [
    [
      'bone-spurs',
      'Bristles with ghastly spurs that no armour fits over',
      { changes: { dexterity: -3 }, ...situational([2, 'AC']), test: { die: { sides: 4, of: 'damage' } } },
    ],
    [
      'metal-bane',
      'Takes 1 damage a round from touching forged metal, and 1 more from its weapons',
      { trait: 'metal-bane' },
    ],
    ['sun-shy', 'Has −2 on every roll in full sun', { trait: 'sun-shy' }],
    [
      'flesh-hunger',
      'Needs a save not to eat a slain foe, and one each round to stop; rages if hindered',
      { test: { ability: 'spirit', dc: 15 } },
    ],
    ['bestial-mind', 'Thinks more like a beast', { trait: 'bestial-mind' }],
    [
      'rejects-spells',
      'Throws off an ally’s spell on passing a Spirit save at DC 20',
      { trait: 'rejects-spells' },
    ],
  ],
);
