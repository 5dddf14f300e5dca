import { Type, type Static } from '@sinclair/typebox';
import { hinted } from '../input/hinted.js';
import { CHARACTER, kind, type Entity, type Kind } from '../kind.js';
import { on, type Reducer } from '../model/aggregate.js';
import { defineEvent, type EventDefinition } from '../model/event.js';
import type { RuleContext } from '../model/rule-context.js';
import { because } from '../phrases.js';
import { quantity } from '../presentation/hints.js';
import { refuse, type Refusal } from '../refusal.js';
import { idOf, oneOf, term } from '../schema.js';
import { SPELL_OF_ACT } from './spell-of-act.js';

/** What a character is doing in a clocked world, and until when. */
export const Participation = Type.Object({
  activityId: hinted(Type.String(), { shown: false }),
  command: hinted(term({ description: 'The command that began it' }), { title: 'Doing' }),
  lead: hinted(idOf({ name: CHARACTER }), { title: 'Led by' }),
  startedAt: hinted(quantity('moment'), { title: 'Began' }),
  completesAt: hinted(quantity('moment'), { title: 'Ends' }),
});
export type Participation = Static<typeof Participation>;

/** What the kernel needs of every ruleset's characters. */
export interface Participant extends Entity {
  readonly name: string;
  readonly activity: Participation | null;
  /** Out of play for good: it cannot act, and its timers never fire. */
  readonly retired: boolean;
}

export const AnyCharacter = kind<Participant>(CHARACTER);

export function checkInPlay({ name, retired }: Participant): Refusal | undefined {
  return retired ? refuse('retired', `${name} is retired, and out of play.`) : undefined;
}

/** Gets a character that a command may still change. */
export function inPlayGetter<State extends Participant>(
  kind: Kind<State>,
): (id: string, world: RuleContext) => State | Refusal {
  return (id, world) => {
    const character = world.get(kind, id);
    return checkInPlay(character) ?? character;
  };
}

export const ACTIVITY_ENDINGS = ['completed', 'interrupted', 'abandoned'] as const;
export type ActivityEnding = (typeof ACTIVITY_ENDINGS)[number];

const ENDINGS_TOLD: Record<ActivityEnding, string> = {
  completed: 'finished',
  interrupted: 'was interrupted in',
  abandoned: 'gave up',
};

export const ActivityBegan = defineEvent(
  'ActivityBegan',
  'The character began something that takes time, and is busy.',
  { ...Participation.properties, ...SPELL_OF_ACT },
  {
    shownTo: { owner: ['activityId', 'command', 'lead', 'startedAt', 'completesAt', 'spell'] },
    tell: ({ command, lead, completesAt, spell }, words) => {
      const leader = words.name(AnyCharacter, lead);
      const began = leader === words.subject ? 'began' : `joined ${leader} in`;
      return `${words.subject} ${began} ${words.doing(command, spell)}, until ${words.date(completesAt)}.`;
    },
  },
);

export const ActivityEnded = defineEvent(
  'ActivityEnded',
  'The character is free again.',
  {
    activityId: Type.String(),
    command: term(),
    ending: oneOf(ACTIVITY_ENDINGS),
    ...SPELL_OF_ACT,
  },
  {
    shownTo: { owner: ['activityId', 'command', 'ending', 'spell'] },
    tell: ({ command, ending, spell }, words) =>
      `${words.subject} ${ENDINGS_TOLD[ending]} ${words.doing(command, spell)}.`,
  },
);

export const PartTaken = defineEvent(
  'PartTaken',
  'The character took part in another’s act, of which it has no other event.',
  { ...Type.Pick(Participation, ['command', 'lead']).properties, ...SPELL_OF_ACT },
  {
    shownTo: { owner: ['command', 'lead', 'spell'] },
    tell: ({ command, lead, spell }, words) =>
      `${words.subject} joined ${words.name(AnyCharacter, lead)} in ${words.doing(command, spell)}.`,
  },
);

/** They may name a spell, though a ruleset need have none. */
export const EVENTS_OF_ACTS: readonly EventDefinition[] = [ActivityBegan, ActivityEnded, PartTaken];

export const CharacterRetired = defineEvent(
  'CharacterRetired',
  'The character left play for good.',
  { reason: Type.String() },
  {
    shownTo: { owner: [] },
    tell: ({ reason }, { subject }) => `${subject} was retired${because(reason)}.`,
  },
);

/** Every ruleset's character aggregate includes these. */
export function participationReducers<State extends Participant>(): Reducer<State>[] {
  return [
    on(ActivityBegan, (character: State, { activityId, command, lead, startedAt, completesAt }) => ({
      ...character,
      activity: { activityId, command, lead, startedAt, completesAt },
    })),
    on(ActivityEnded, (character: State) => ({ ...character, activity: null })),
    on(PartTaken, (character: State) => character),
    on(CharacterRetired, (character: State) => ({ ...character, retired: true })),
  ];
}
