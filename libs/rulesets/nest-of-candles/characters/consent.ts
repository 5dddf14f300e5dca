import {
  defineCommand,
  defineEvent,
  Field,
  field,
  idOf,
  invalidField,
  on,
  plays,
  quote,
  Refusal,
  refuse,
  type Scene,
} from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { Character, inPlay } from './character.js';

const MOST_CONSENTS = 100;

const ConsentGiven = defineEvent(
  'ConsentGiven',
  'Another may call on this character.',
  { to: idOf(Character) },
  { tell: ({ to }, words) => `${words.subject} agreed to be called on by ${words.name(Character, to)}.` },
);

const ConsentWithdrawn = defineEvent(
  'ConsentWithdrawn',
  'Another may no longer call on this character.',
  { to: idOf(Character) },
  { tell: ({ to }, words) => `${words.subject} withdrew the consent given to ${words.name(Character, to)}.` },
);

export const consentReducers = [
  on(ConsentGiven, (character: Character, { to }) => ({
    ...character,
    consents: [...character.consents, to],
  })),
  on(ConsentWithdrawn, (character: Character, { to }) => ({
    ...character,
    consents: character.consents.filter((each) => each !== to),
  })),
];

/** A character whom `asker` may involve: the caller's own, or one whose player has agreed. */
export function willing(id: string, asker: Character, world: Scene): Character | Refusal {
  const { name, consents } = world.get(Character, id);
  if (plays(world.caller, id) || consents.includes(asker.id)) return inPlay(id, world);
  return refuse('no-consent', `${name} has not agreed to this. Their player can send GiveConsent.`);
}

class Consent {
  // No `actor`, who must be idle: another could then keep a helper too busy ever to withdraw.
  @Field(field.ref(Character)) character!: string;
  @Field(field.ref(Character)) to!: string;
}

const Consents = Type.Object({ consents: Type.Array(idOf(Character)) });

function consenting({ character, to }: Consent, world: Scene): Character | Refusal {
  if (!plays(world.caller, character))
    return refuse('forbidden', `This token does not play ${quote(character)}.`);
  return to === character ? invalidField('to', 'must be another character') : inPlay(character, world);
}

export const giveConsent = defineCommand({
  name: 'GiveConsent',
  summary: 'Lets another name this character as a buddy, helper, drinker or vassal, and hand it items.',
  role: 'player',
  body: Consent,
  result: Consents,
  decide(command, world) {
    const character = consenting(command, world);
    if (character instanceof Refusal) return character;
    const { id, name, consents } = character;
    if (consents.includes(command.to)) return { consents };
    if (consents.length >= MOST_CONSENTS) {
      return refuse('too-many-consents', `${name} has given ${MOST_CONSENTS} consents. Withdraw one first.`);
    }
    return { consents: world.record(Character, id, ConsentGiven({ to: command.to })).consents };
  },
});

export const withdrawConsent = defineCommand({
  name: 'WithdrawConsent',
  summary: 'Takes back a consent. What is under way goes on.',
  role: 'player',
  body: Consent,
  result: Consents,
  decide(command, world) {
    const character = consenting(command, world);
    if (character instanceof Refusal) return character;
    const { id, consents } = character;
    if (!consents.includes(command.to)) return { consents };
    return { consents: world.record(Character, id, ConsentWithdrawn({ to: command.to })).consents };
  },
});
