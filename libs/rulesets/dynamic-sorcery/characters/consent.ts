import {
  checkPlayed,
  defineCommand,
  defineEvent,
  Field,
  field,
  on,
  plays,
  Refusal,
  refuse,
  type Scene,
} from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { Character, Consent, inPlay, PURPOSES, type Purpose } from './character.js';

const MOST_CONSENTS = 100;

const TO: Record<Purpose, string> = {
  assist: 'assist in the rituals of',
  donate: 'give life force to',
  receive: 'take fetishes and potions from',
  'be-treated': 'be treated by',
};

const ConsentGiven = defineEvent(
  'ConsentGiven',
  'Another’s player may involve this character.',
  Consent.properties,
  {
    tell: ({ to, purpose }, words) =>
      `${words.subject} agreed to ${TO[purpose]} ${words.name(Character, to)}.`,
  },
);

const ConsentWithdrawn = defineEvent('ConsentWithdrawn', 'A consent no longer stands.', Consent.properties, {
  tell: ({ to, purpose }, words) =>
    `${words.subject} would no longer ${TO[purpose]} ${words.name(Character, to)}.`,
});

export const consentReducers = [
  on(ConsentGiven, (character: Character, { to, purpose }) => ({
    ...character,
    consents: [...character.consents, { to, purpose }],
  })),
  on(ConsentWithdrawn, (character: Character, { to, purpose }) => ({
    ...character,
    consents: character.consents.filter((each) => each.to !== to || each.purpose !== purpose),
  })),
];

function consents(character: Character, to: string, purpose: Purpose): boolean {
  return character.consents.some((each) => each.to === to && each.purpose === purpose);
}

/** A character in play whom the caller may involve in what `actor` does. */
export function consenting(
  id: string,
  purpose: Purpose,
  actor: Character,
  world: Scene,
): Character | Refusal {
  const other = world.get(Character, id);
  if (plays(world.caller, id) || consents(other, actor.id, purpose)) return inPlay(id, world);
  return refuse(
    'no-consent',
    `${other.name} has not agreed to ${TO[purpose]} ${actor.name}. Their player can send GiveConsent.`,
  );
}

class Consenting {
  // No `actor`, who must be idle: another player could then keep a character too busy ever to withdraw.
  @Field(field.ref(Character)) character!: string;
  @Field(field.ref(Character), 'Who may involve the character') to!: string;
  @Field(field.word(PURPOSES)) purpose!: Purpose;
}

function ownCharacter(id: string, world: Scene): Character | Refusal {
  return checkPlayed(id, world) ?? world.get(Character, id);
}

const Consents = Type.Object({ consents: Type.Array(Consent) });

export const giveConsent = defineCommand({
  name: 'GiveConsent',
  summary: 'Lets another’s character involve this one for a purpose, until it is withdrawn.',
  role: 'player',
  body: Consenting,
  result: Consents,
  decide({ character: id, to, purpose }, world) {
    const character = ownCharacter(id, world);
    if (character instanceof Refusal) return character;
    if (consents(character, to, purpose)) return { consents: character.consents };
    if (character.consents.length >= MOST_CONSENTS) {
      return refuse(
        'too-many-consents',
        `${character.name} has ${MOST_CONSENTS} consents standing. Withdraw one first.`,
      );
    }
    return { consents: world.record(Character, id, ConsentGiven({ to, purpose })).consents };
  },
});

export const withdrawConsent = defineCommand({
  name: 'WithdrawConsent',
  summary: 'Takes back a consent. A ritual under way goes on.',
  role: 'player',
  body: Consenting,
  result: Consents,
  decide({ character: id, to, purpose }, world) {
    const character = ownCharacter(id, world);
    if (character instanceof Refusal) return character;
    if (consents(character, to, purpose)) world.record(Character, id, ConsentWithdrawn({ to, purpose }));
    return { consents: world.get(Character, id).consents };
  },
});
