import { defineCommand, field, hinted, quantity, refuse, withFields } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { ranksGivenBy } from '../characters/effect.js';
import { TO_MOVE } from '../words/vocabulary.js';
import { effects } from './effects.js';

class IndulgeCraving extends withFields({ character: field.actor }) {}

export const indulgeCraving = defineCommand({
  name: 'IndulgeCraving',
  summary:
    'Takes the smoke or drink that a curse makes the character crave, which mends its saves for an hour.',
  presentation: {
    title: 'Indulge a craving',
    topic: 'Health',
    keywords: 'smoke drink curse addiction',
    use: 'seldom',
    startsFrom: { character: { conditions: true } },
    headlines: [['The craving is sated', 'plain']],
  },
  role: 'player',
  body: IndulgeCraving,
  needs: TO_MOVE,
  result: Type.Object({ satedAt: hinted(quantity('moment'), { title: 'Last sated' }) }),
  decide({ character: id }, world) {
    const cravings = effects.borneBy(id, world).filter((effect) => ranksGivenBy(effect, 'craving') > 0);
    if (cravings.length === 0)
      return refuse('nothing-to-cure', `${world.get(Character, id).name} craves nothing. See the sheet.`);
    for (const effect of cravings) effects.change(id, { ...effect, satedAt: world.now }, 'sated', world);
    return { satedAt: world.now };
  },
});
