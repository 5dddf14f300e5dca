import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkRandomPlay, player, Tabletop } from 'leyline/testing';
import { Character } from './character.js';
import ruleset from './index.js';

function withAda(): Tabletop {
  const game = new Tabletop(ruleset);
  game.send('CreateCharacter', { name: 'Ada', wax: 5 });
  return game;
}

test('a candle burns for its wax and its die, and then goes out', () => {
  const game = withAda();
  const { result } = game.send('LightCandle', { character: 'ada', wax: 2, rolls: { wick: [3] } });
  assert.deepEqual(result, { hours: 5 });

  game.advance({ hours: 4 });
  assert.equal(game.refusal('LightCandle', { character: 'ada', wax: 1 }).code, 'already-lit');
  game.advance({ hours: 1 });
  assert.ok(game.story().includes('Ada’s candle went out.'));
  assert.equal(game.view(Character, 'ada')?.wax, 3);
});

test('only her own player knows how much wax she has', () => {
  const game = withAda();
  assert.equal(game.view(Character, 'ada', player('ada'))?.wax, 5);
  assert.deepEqual(game.view(Character, 'ada', player('bob')), { id: 'ada', name: 'Ada', level: 1 });
});

test('no rule throws or gives away a secret, in random play', async () => {
  const { neverAccepted } = await checkRandomPlay(ruleset, {
    opening: [{ command: 'CreateCharacter', body: { name: 'Ada', wax: 500 } }],
  });
  assert.deepEqual(neverAccepted, []);
});
