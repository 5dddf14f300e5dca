import { describe, expect, it } from '@jest/globals';
import { ReplyMessage } from '@leyline/engine';
import { RULESETS } from '@leyline/rulesets';
import { faultsOf, messagesFitting } from '../../../test/examples/asyncapi.fixture.js';
import { asyncApiDocument } from './document.js';

const rulesets = [...RULESETS.values()];
const served = (some = rulesets) => JSON.parse(JSON.stringify(asyncApiDocument(some, ReplyMessage)));

describe('the AsyncAPI document', () => {
  it('is valid by AsyncAPI’s own schema', () => {
    expect(faultsOf(served())).toEqual([]);
  });

  it('would not be with a bad payload or reference', () => {
    const document = served([]);
    document.channels.replies.messages.Reply.$ref += 'ies';
    expect(faultsOf(document)).toEqual(['#/components/messages/Replyies']);
    document.components.messages.DeadLetter.payload.type = 'record';
    expect(faultsOf(document).join()).toContain('/components/messages/DeadLetter');
  });

  it.each(rulesets.map((ruleset) => [ruleset.id, ruleset] as const))(
    'has every event and command of %s, on its topic',
    (id, { models, commands }) => {
      const { channels } = served([RULESETS.get(id)]);
      const lastParts = (channel: string) =>
        Object.keys(channels[channel].messages).map((key) => key.split('.').at(-1));
      const logged = [...models.values()].flatMap(({ events }) => events.map(({ type }) => type));
      expect(lastParts(`${id}.events`).sort()).toEqual([...logged, 'WorldDeleted'].sort());
      expect(lastParts(`${id}.commands`)).toEqual([...commands.keys()]);
      expect(Object.values<any>(channels).map(({ address }) => address)).toEqual([
        'leyline.events',
        'leyline.commands',
        'leyline.commands.reply',
        'leyline.dead-letters',
      ]);
    },
  );

  it('holds a command to its own body, and to the envelope', () => {
    const fitting = messagesFitting(served([RULESETS.get('eldritch')]), 'eldritch.commands');
    const envelope = { token: 't', idempotencyKey: 'k' };
    const purify = { command: 'PurifyStigma', body: { character: 'baldur' } };
    expect(fitting({ ...envelope, ...purify })).toEqual(['PurifyStigma']);
    expect(fitting({ ...envelope, command: 'RevealSeed' })).toEqual(['RevealSeed']);
    expect(fitting({ ...envelope, command: 'PurifyStigma' })).toEqual([]);
    expect(fitting({ ...envelope, ...purify, body: { character: 7 } })).toEqual([]);
    expect(fitting(purify)).toEqual([]);
  });
});
