import {
  counted,
  DAY,
  defineTimedCommand,
  earliest,
  field,
  hinted,
  HOUR,
  idOf,
  invalidField,
  optional,
  quantity,
  quote,
  Refusal,
  refuse,
  required,
  sameName,
  withFields,
  type RuleContext,
  type Timer,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { hasCome } from '../has-come.js';
import { Character } from '../sheet/character.js';
import { capacityAllowed, SQUARE_INCHES_A_LEVEL, type Focus } from '../sheet/focus.js';
import { FocusBegun, FocusCarved, FocusResumed, FocusSealed } from './events.js';
import { checkSorcerer, focusInHand } from './possession.js';

const LONGEST_PAUSE = 8 * HOUR;
const MOST_FOCI = 100;

function sealsAt({ sealed, pausedAt }: Focus): number | null {
  return sealed || pausedAt === null ? null : pausedAt + LONGEST_PAUSE + 1;
}

export const sealingTimer: Timer<Character> = {
  kind: 'focus',
  due: ({ foci }) => earliest(foci.map(sealsAt)),
  fire({ id, foci }, world) {
    for (const focus of foci) {
      if (hasCome(sealsAt(focus), world.now)) world.record(Character, id, FocusSealed({ focus: focus.name }));
    }
  },
};

class CraftFocus extends withFields({
  character: field.actor,
  focus: hinted(required(field.name, 'A new name, or that of a focus still in the making'), {
    suggests: { from: 'character', list: 'foci', key: 'name' },
  }),
  days: optional(field.integer(1, 300, 'days'), 'Each gives one spell level of capacity. By default, 1'),
  surface: optional(
    field.integer(1, 100_000, 'square inches'),
    'Of a new focus: the square inches that can be carved',
  ),
}) {}

const CarvingPlan = Type.Object({
  character: idOf(Character),
  focus: Type.String(),
  days: quantity('days'),
  startedAt: quantity('moment'),
});

type Workpiece = Pick<Focus, 'name' | 'surface' | 'capacity' | 'pausedAt'>;

function newPiece({ name, foci }: Character, { focus, surface }: CraftFocus): Workpiece | Refusal {
  if (surface === undefined) return invalidField('surface', 'is required for a new focus');
  if (foci.length >= MOST_FOCI)
    return refuse('limit-reached', `${name} has ${MOST_FOCI} foci. Break one first.`);
  return { name: focus, surface, capacity: 0, pausedAt: null };
}

function oldPiece(sorcerer: Character, { focus: name, surface }: CraftFocus): Workpiece | Refusal {
  const focus = focusInHand(sorcerer, name);
  if (focus instanceof Refusal) return focus;
  if (focus.sealed) {
    return refuse(
      'focus-sealed',
      `The work on ${quote(focus.name)} paused for over eight hours, so it can never grow. Begin another.`,
    );
  }
  return (surface ?? focus.surface) === focus.surface
    ? focus
    : invalidField('surface', `is ${focus.surface} for this focus, and cannot change`);
}

function capacityLeft(sorcerer: Character): number {
  return Math.max(
    0,
    capacityAllowed(sorcerer) - sorcerer.foci.reduce((sum, { capacity }) => sum + capacity, 0),
  );
}

function checkGrowth(
  sorcerer: Character,
  { name, surface, capacity }: Workpiece,
  days: number,
): Refusal | undefined {
  const needed = (capacity + days) * SQUARE_INCHES_A_LEVEL;
  if (needed > surface) {
    return refuse(
      'focus-too-small',
      `That takes ${needed} square inches, and ${quote(name)} has ${surface}. Carve less, or something larger.`,
    );
  }
  if (days <= capacityLeft(sorcerer)) return undefined;
  return refuse(
    'capacity-exceeded',
    `${sorcerer.name} may have ${capacityAllowed(sorcerer)} levels of foci, and has ${counted(capacityLeft(sorcerer), 'level')} to spare. Carve less, or break a focus.`,
  );
}

/** Breaking the focus abandons the work, so it is still there. The sorcerer's level may have fallen. */
function stopWork(
  { character, focus }: Static<typeof CarvingPlan>,
  days: number,
  pausedAt: number,
  world: RuleContext,
) {
  const sorcerer = world.get(Character, character);
  const gained = Math.min(days, capacityLeft(sorcerer));
  const capacity = (sorcerer.foci.find(({ name }) => name === focus)?.capacity ?? 0) + gained;
  world.record(Character, character, FocusCarved({ focus, gained, capacity, pausedAt }));
  return { focus, capacity, duration: days * DAY, until: pausedAt + LONGEST_PAUSE };
}

export const craftFocus = defineTimedCommand({
  name: 'CraftFocus',
  summary:
    'Carves a focus, a day for each spell level of capacity. A pause of over eight hours ends its growth.',
  presentation: {
    title: 'Carve a focus',
    topic: 'Foci',
    keywords: 'craft make wand staff',
    startsFrom: { character: { tradition: 'sorcerer' } },
    headlines: [['The focus is carved', 'good']],
    leads: ['capacity'],
  },
  role: 'player',
  body: CraftFocus,
  doing: 'carving a focus',
  plan: CarvingPlan,
  result: Type.Object({
    focus: Type.String(),
    capacity: Type.Integer(),
    duration: quantity('span'),
    until: quantity('moment', { description: 'The last moment at which the work can be taken up again' }),
  }),

  begin(command, world) {
    const { character, days = 1 } = command;
    const sorcerer = world.get(Character, character);
    const isNew = !sorcerer.foci.some(({ name }) => sameName(name, command.focus));
    const piece = checkSorcerer(sorcerer) ?? (isNew ? newPiece : oldPiece)(sorcerer, command);
    if (piece instanceof Refusal) return piece;
    const refusal = checkGrowth(sorcerer, piece, days);
    if (refusal) return refusal;

    const { name: focus, surface, pausedAt } = piece;
    world.record(Character, character, isNew ? FocusBegun({ focus, surface }) : FocusResumed({ focus }));
    // In an instant world the clock may not yet have caught up with the days already worked.
    const startedAt = Math.max(world.now, pausedAt ?? 0);
    return { participants: [character], duration: days * DAY, plan: { character, focus, days, startedAt } };
  },

  resolve: (plan, world) => stopWork(plan, plan.days, plan.startedAt + plan.days * DAY, world),

  interrupt(plan, world) {
    stopWork(plan, Math.floor((world.now - plan.startedAt) / DAY), world.now, world);
  },
});
