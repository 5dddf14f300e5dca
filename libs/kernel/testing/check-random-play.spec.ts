import { expect, it } from '@jest/globals';
import {
  AnyCharacter,
  CHARACTER,
  defineCollection,
  defineCommand,
  defineEvent,
  field,
  IdResult,
  kind,
  NameAndId,
  on,
  participationReducers,
  refuse,
  Refusal,
  Ruleset,
  startsWith,
  Type,
  withFields,
  type Participant,
} from '../public/index.js';
import { checkRandomPlay } from './index.js';

type Flaw = 'peeks' | 'stammers' | 'blabs' | 'counts' | 'remembers' | 'overpromises';

interface Gambler extends Participant {
  readonly coins: number;
}

/** A tiny ruleset, with at most one mistake. */
function gambling(flaw?: Flaw): Ruleset {
  const Gambler = kind<Gambler>(CHARACTER);
  const Came = defineEvent(
    'Came',
    'Came.',
    { name: Type.String() },
    { shownTo: { everyone: ['name'] }, tell: ({ name }) => `${name} came.` },
  );
  const Won = defineEvent(
    'Won',
    'Won.',
    { coins: Type.Integer(), trick: Type.String() },
    {
      shownTo: { owner: flaw === 'blabs' ? ['coins', 'trick'] : ['coins'] },
      tell: ({ trick }, { subject }) =>
        flaw === 'stammers' ? `${subject} won by ${trick}.` : `${subject} won.`,
    },
  );
  let calls = 0;
  const create = defineCommand({
    name: 'CreateCharacter',
    summary: 'Creates.',
    role: 'judge',
    body: NameAndId,
    result: IdResult,
    decide(command, world) {
      const id = world.newId(Gambler, command);
      if (id instanceof Refusal) return id;
      world.record(Gambler, id, Came({ name: command.name }));
      return { id };
    },
  });
  const bet = defineCommand({
    name: 'Bet',
    summary: 'Bets.',
    role: 'player',
    body: withFields({ character: field.actor, against: field.ref(AnyCharacter) }),
    result: Type.Object({}),
    odds: { schema: Type.Object({}), of: () => (flaw === 'overpromises' ? refuse('no', 'No.') : {}) },
    decide({ character, against }, world) {
      if (flaw === 'peeks' && world.get(Gambler, against).coins < 0) return refuse('broke', 'Broke.');
      const extra =
        flaw === 'counts' ? world.versionOf(Gambler, character) : flaw === 'remembers' ? calls++ : 0;
      world.record(
        Gambler,
        character,
        Won({ coins: world.roll(Gambler, character, 'bet', 6) + extra, trick: 'loaded dice' }),
      );
      return {};
    },
  });
  const fold = defineCommand({ ...create, name: 'Fold', decide: () => refuse('never', 'Never.') });
  return new Ruleset({
    id: 'gambling',
    name: 'Gambling',
    stateVersion: 1,
    tables: [],
    commands: [create, bet, fold],
    aggregates: [
      {
        kind: Gambler,
        audience: { readers: 'owner', publicFields: ['id', 'name'] },
        reducers: [
          startsWith(Came, (id, { name }): Gambler => ({
            id,
            name,
            coins: 0,
            activity: null,
            retired: false,
          })),
          on(Won, (gambler: Gambler, { coins }) => ({ ...gambler, coins: gambler.coins + coins })),
          ...participationReducers<Gambler>(),
        ],
        collection: defineCollection(Gambler, {
          path: 'characters',
          schema: Type.Object({ id: Type.String(), name: Type.String(), coins: Type.Integer() }),
          view: ({ id, name, coins }) => ({ id, name, coins }),
          facets: [],
        }),
      },
    ],
  });
}

const PLAY = {
  opening: ['Ada', 'Bo'].map((name) => ({ command: 'CreateCharacter', body: { name } })),
  secret: { text: /loaded/ },
};

it('passes a sound ruleset, and names the commands that it could not test', async () => {
  expect(await checkRandomPlay(gambling(), PLAY)).toEqual({ neverAccepted: ['Fold'] });
});

it.each<[Flaw, RegExp]>([
  ['peeks', /which its caller may not/],
  ['stammers', /A word is missing from: \w+ won by undefined/],
  ['blabs', /Players can read the secret "loaded"/],
  ['counts', /After the retcons/],
  ['remembers', /differ when time passes in other steps/],
  ['overpromises', /Bet and its odds disagree/],
])('fails one that %s', async (flaw, fault) => {
  await expect(checkRandomPlay(gambling(flaw), PLAY)).rejects.toThrow(fault);
});

it('gives the game that shows a fault', async () => {
  const check = () => {
    throw new Error('Too rich.');
  };
  await expect(checkRandomPlay(gambling(), { ...PLAY, check })).rejects.toThrow(
    /^Too rich\.\n\nIn a Tabletop of \{"seed":"random play 0".*after:\n {2}CreateCharacter \{"name":"Ada"\}/,
  );
});
