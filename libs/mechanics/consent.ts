import {
  AnyCharacter,
  CHARACTER,
  checkInPlay,
  checkPartner,
  defineCommand,
  defineEvent,
  field,
  hinted,
  idOf,
  invalidField,
  kind,
  on,
  plays,
  refuse,
  required,
  withFields,
  type Command,
  type Participant,
  type PartnerChecks,
  type Reducer,
  type Refusal,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';

export const MOST_CONSENTS = 100;

/** A character whose player can let other players' characters involve it. */
export interface Consenting extends Participant {
  readonly consents: readonly string[];
  /** By matter, where a ruleset keeps one apart: no other consent covers it, and it covers nothing else. */
  readonly consentsApart?: Readonly<Record<string, readonly string[]>>;
}

export function consentsTo({ consents, consentsApart }: Consenting, matter?: string): string[] {
  return [...(matter === undefined ? consents : (consentsApart?.[matter] ?? []))];
}

/** What consent is asked for, and how its lack is refused. */
interface Asking {
  readonly matter?: string;
  readonly code?: string;
}

const Consenting = kind<Consenting>(CHARACTER);

const ConsentGiven = defineEvent(
  'ConsentGiven',
  'Another character may involve this one in what it does.',
  { to: idOf(AnyCharacter) },
  {
    shownTo: { owner: ['to'] },
    tell: ({ to }, words) => `${words.subject} gave consent to ${words.name(AnyCharacter, to)}.`,
  },
);

const ConsentWithdrawn = defineEvent(
  'ConsentWithdrawn',
  'A consent no longer stands.',
  { to: idOf(AnyCharacter) },
  {
    shownTo: { owner: ['to'] },
    tell: ({ to }, words) => `${words.subject} withdrew consent from ${words.name(AnyCharacter, to)}.`,
  },
);

export function consentReducers<State extends Consenting>(): Reducer<State>[] {
  return [
    on(ConsentGiven, (character: State, { to }) => ({ ...character, consents: [...character.consents, to] })),
    on(ConsentWithdrawn, (character: State, { to }) => ({
      ...character,
      consents: character.consents.filter((each) => each !== to),
    })),
  ];
}

/** For what takes no effort, and so is open to a character who is busy, as `actor` is not. */
export function checkPlayed(id: string, world: RuleContext): Refusal | undefined {
  if (!plays(world.caller, id)) return refuse('forbidden', 'You do not play that character.');
  return checkInPlay(world.get(AnyCharacter, id));
}

/** Whether the caller may have `actor` draw another character into an act. */
export function checkConsent(
  id: string,
  actor: Participant,
  world: RuleContext,
  part: Omit<PartnerChecks, 'consent'> = {},
  { matter, code = 'no-consent' }: Asking = {},
): Refusal | undefined {
  const other = world.get(Consenting, id);
  const consent = () =>
    consentsTo(other, matter).includes(actor.id)
      ? undefined
      : refuse(
          code,
          `${other.name} has not given consent to ${actor.name}. Their player can give it, or the Judge can do this.`,
        );
  return checkPartner(id, { ...part, consent }, world);
}

class Consent extends withFields({
  // No `actor`, who must be idle: another could then keep a character too busy ever to withdraw.
  character: field.ref(AnyCharacter),
  to: hinted(required(field.ref(AnyCharacter), 'Who may involve the character'), { title: 'To whom' }),
}) {}

function checkParties(character: string, to: string, world: RuleContext): Refusal | undefined {
  return (
    checkPlayed(character, world) ??
    (to === character ? invalidField('to', 'must be another character') : undefined)
  );
}

export function checkRoomForConsent(character: string, to: string, world: RuleContext): Refusal | undefined {
  const { name, consents } = world.get(Consenting, character);
  if (consents.length < MOST_CONSENTS || consents.includes(to)) return undefined;
  return refuse('too-many-consents', `${name} has ${MOST_CONSENTS} consents standing. Withdraw one first.`);
}

const Consents = Type.Object({ consents: Type.Array(idOf(AnyCharacter)) });

function consentsOf(character: string, world: RuleContext): { consents: string[] } {
  return { consents: consentsTo(world.get(Consenting, character)) };
}

/** GiveConsent, whose `summary` says what it allows in the ruleset, and WithdrawConsent. */
export function consentCommands(summary: string): Command[] {
  const giving = defineCommand({
    name: 'GiveConsent',
    summary,
    presentation: {
      topic: 'Consent',
      keywords: 'allow permit trust',
      use: 'seldom',
      headlines: [['Consent is given', 'plain']],
    },
    role: 'player',
    body: Consent,
    result: Consents,
    decide({ character, to }, world) {
      const refusal = checkParties(character, to, world) ?? checkRoomForConsent(character, to, world);
      if (refusal) return refusal;
      if (!world.get(Consenting, character).consents.includes(to))
        world.record(Consenting, character, ConsentGiven({ to }));
      return consentsOf(character, world);
    },
  });
  const withdrawing = defineCommand({
    name: 'WithdrawConsent',
    summary: 'Takes back a consent. What is under way goes on.',
    presentation: {
      topic: 'Consent',
      keywords: 'forbid revoke',
      use: 'seldom',
      startsFrom: { character: { consents: true } },
      headlines: [['Consent is withdrawn', 'plain']],
    },
    role: 'player',
    body: Consent,
    result: Consents,
    decide({ character, to }, world) {
      const refusal = checkParties(character, to, world);
      if (refusal) return refusal;
      if (world.get(Consenting, character).consents.includes(to))
        world.record(Consenting, character, ConsentWithdrawn({ to }));
      return consentsOf(character, world);
    },
  });
  return [giving, withdrawing];
}
