import {
  checkInPlay,
  defineCommand,
  defineEvent,
  Field,
  field,
  idOf,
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
  'Another character may work magic on this one, and call on it as a teacher or for a coven.',
  { to: idOf(Character) },
  { tell: ({ to }, words) => `${words.subject} consented to the magic of ${words.name(Character, to)}.` },
);

const ConsentWithdrawn = defineEvent(
  'ConsentWithdrawn',
  'A consent no longer stands.',
  { to: idOf(Character) },
  { tell: ({ to }, words) => `${words.subject} withdrew consent from ${words.name(Character, to)}.` },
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

/** Whether the caller may have `actor` draw another character into an act. */
export function checkConsent(id: string, actor: Character, world: Scene): Refusal | undefined {
  const other = world.get(Character, id);
  if (plays(world.caller, id) || other.consents.includes(actor.id)) return checkInPlay(other);
  return refuse(
    'no-consent',
    `${other.name} has not consented to the magic of ${actor.name}. Their player can send GiveConsent, or the Judge can send this command.`,
  );
}

/** For what takes no effort, and so is open to a character who is busy. */
export function ownCharacter(id: string, world: Scene): Character | Refusal {
  return plays(world.caller, id)
    ? inPlay(id, world)
    : refuse('forbidden', `This token does not play ${quote(id)}.`);
}

class Consent {
  @Field(field.ref(Character)) character!: string;
  @Field(field.ref(Character), 'The one who works the magic') to!: string;
}

const Consents = Type.Object({ consents: Type.Array(idOf(Character)) });

export const giveConsent = defineCommand({
  name: 'GiveConsent',
  summary: 'Lets another player’s character aim magic at this one, learn from it, or call it into a coven.',
  role: 'player',
  body: Consent,
  result: Consents,
  decide({ character: id, to }, world) {
    const character = ownCharacter(id, world);
    if (character instanceof Refusal) return character;
    const { name, consents } = character;
    if (consents.includes(to)) return { consents };
    if (consents.length >= MOST_CONSENTS) {
      return refuse('limit-reached', `${name} has ${MOST_CONSENTS} consents standing. Withdraw one first.`);
    }
    return { consents: world.record(Character, id, ConsentGiven({ to })).consents };
  },
});

export const withdrawConsent = defineCommand({
  name: 'WithdrawConsent',
  summary: 'Takes back a consent. What is under way goes on.',
  role: 'player',
  body: Consent,
  result: Consents,
  decide({ character: id, to }, world) {
    const character = ownCharacter(id, world);
    if (character instanceof Refusal) return character;
    if (character.consents.includes(to)) world.record(Character, id, ConsentWithdrawn({ to }));
    return { consents: world.get(Character, id).consents };
  },
});
