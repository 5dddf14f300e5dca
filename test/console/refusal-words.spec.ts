import { expect, it } from '@jest/globals';
import { invalidField, notFound, Refusal } from '@leyline/kernel';
import { Tabletop } from '@leyline/kernel/testing';
import { RULESETS } from '@leyline/rulesets';
import { noJournal } from '../../libs/kernel/retcon/replacements.js';
import { unavailable } from '../../libs/platform/http/problem.js';
import { reasonFor } from '../../apps/console/parts/refusal-words.js';

const game = new Tabletop(RULESETS.get('eldritch')!);
const mire = { name: 'Black Mire', area: 400 };
game.send('CreatePlace', { ...mire, hidden: true });

// Each is the server's own, so that to reword one there fails here.
it.each<[Refusal, string]>([
  [notFound('character', 'dagny-the-red'), 'There is no such character, or not any more.'],
  [
    game.refusal('CreatePlace', { ...mire, id: 'black-mire' }),
    'There is already a place with that short name. Choose another.',
  ],
  [
    game.refusal('CreatePlace', mire),
    'That name would tell players of a hidden place. Give it a short name of its own.',
  ],
  [invalidField('abilities.wis', 'is required'), 'Abilities WIS is required.'],
  [invalidField('toTime', 'is before fromTime, 60'), 'To time is before from time, 60.'],
  [
    noJournal('0b0e8f0c-3f52-4c1e-9d57-0f3a5b1c2d3e', 'CorruptionGained at position 4').refusal,
    'One of the commands that this reaches cannot be decided again, because the journal does not have it in full. Only what came after it can be corrected.',
  ],
  [
    unavailable('The database does not answer.'),
    'The database does not answer. Try again: nothing is recorded twice.',
  ],
  [new Refusal('not-found', 'McDonald holds no such fetish.'), 'McDonald holds no such fetish.'],
])('says %j for the table', (refusal, wanted) => {
  expect(reasonFor(refusal)).toBe(wanted);
});
