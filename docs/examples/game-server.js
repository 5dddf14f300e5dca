// A game server in miniature: it passes its players' ceremonies to Leyline, and announces what happens.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { isRefusal, Leyline } from 'leyline/client';

const { LEYLINE_URL = 'http://127.0.0.1:3000', LEYLINE_TOKEN, GAME_PORT = '4000' } = process.env;
if (!LEYLINE_TOKEN) throw new Error('Set LEYLINE_TOKEN to a token of an eldritch world.');

const leyline = new Leyline({ url: LEYLINE_URL, token: LEYLINE_TOKEN });
const { world: id } = await leyline.caller();
if (id === null) throw new Error('A game server should hold a token of its world, not the operator key.');

/** @type {import('leyline/client').World<import('leyline/client').ShapeOf<'eldritch'>>} */
const world = leyline.world(id);

/** @param {{ action: string, character: string, spell: string }} request */
async function perform({ action, character, spell }) {
  // With the game's own id of the action as the key, it counts once, however often either side tries again.
  const idempotencyKey = `${character}/${action}`;
  const { result } = await world.send('PerformCeremony', { character, spell }, { idempotencyKey });
  // This read waits until it reflects the command above.
  const { stigma, corruption } = await world.get('characters', character);
  return { outcome: result.outcome, stigma, corruption };
}

// Your game would first make sure that the character is this player's.
const server = createServer(async (request, response) => {
  /** @param {number} status @param {object} body */
  const answer = (status, body) =>
    response.writeHead(status, { 'Content-Type': 'application/json' }).end(JSON.stringify(body));
  const { action, character, spell } = Object(await json(request).catch(() => null));
  if (![action, character].every((text) => typeof text === 'string' && /^[\w-]{1,64}$/.test(text))) {
    return answer(400, { say: 'Post {"action", "character", "spell"}.' });
  }
  try {
    return answer(200, await perform({ action, character, spell }));
  } catch (error) {
    // Branch on a refusal's code, and show its detail. Nothing was recorded.
    if (isRefusal(error) && error.status < 500) return answer(422, { code: error.code, say: error.detail });
    console.error(error);
    return answer(503, { say: 'The magic is silent. Try the same action again.' });
  }
});

const { position } = await world.describe();
server.listen(Number(GAME_PORT), '127.0.0.1', () => console.log(`The game is on port ${GAME_PORT}.`));

// The feed resumes after any outage, with no gap and no repeat.
for await (const { sentence } of world.feed({ after: position, sentences: true })) console.log(sentence);
