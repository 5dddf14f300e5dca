import { field, hinted, invalidField, optional, refuse, withFields } from '@leyline/kernel/public';
import { AtPlace, changingPlace } from './changing.js';
import { CreaturesDrivenOff } from './cleansing/events.js';
import { CreaturesSettled, DeadInterred } from './events.js';
import { ElementalsLeft, OccupancyChanged, UndeadDrivenOff } from './hauntings/events.js';
import { nextRollFor } from './sources.js';

const MOST = 1e9;

class InterDead extends withFields(AtPlace, { count: field.integer(1, MOST) }) {}

export const interDead = changingPlace({
  name: 'InterDead',
  summary: 'Adds to the dead of a place, who may shadow it with each year that passes.',
  presentation: {
    title: 'Inter the dead',
    topic: 'Places',
    keywords: 'bury graves cemetery battlefield sinkhole',
    headlines: [['The dead are interred', 'plain']],
    leads: ['dead'],
  },
  body: InterDead,
  change({ count }, place, world) {
    const total = place.dead.amount + count;
    if (total > MOST) return invalidField('count', `would bring the dead above ${MOST}`);
    return DeadInterred({ count, total, nextRollAt: nextRollFor(place, 'dead', total, world) });
  },
});

class SettleCreatures extends withFields(AtPlace, { hitDice: field.integer(1, MOST) }) {}

export const settleCreatures = changingPlace({
  name: 'SettleCreatures',
  summary:
    'Adds to the powerful good creatures of a place, who may illuminate it with each year that passes.',
  presentation: {
    title: 'Settle good creatures',
    topic: 'Places',
    keywords: 'pinnacle illuminate',
    use: 'seldom',
    headlines: [['The creatures have settled', 'plain']],
    leads: ['creatures'],
  },
  body: SettleCreatures,
  change({ hitDice }, place, world) {
    const total = place.creatures.amount + hitDice;
    if (total > MOST) return invalidField('hitDice', `would bring the creatures above ${MOST} Hit Dice`);
    return CreaturesSettled({ hitDice, total, nextRollAt: nextRollFor(place, 'creatures', total, world) });
  },
});

const CREATURES = ['good', 'undead', 'elemental'] as const;

class DriveOffCreatures extends withFields(AtPlace, {
  creatures: field.word(CREATURES),
  amount: hinted(
    optional(field.integer(1, MOST), 'Hit Dice of the good, or a count of the undead; by default, all'),
    { title: 'How many', mustChoose: true },
  ),
}) {}

export const driveOffCreatures = changingPlace({
  name: 'DriveOffCreatures',
  summary: 'Slays or drives off a place’s good creatures, its risen undead or its elementals.',
  presentation: {
    topic: 'Places',
    keywords: 'slay undead elementals',
    use: 'seldom',
    grave: true,
    headlines: [['They are driven off', 'plain']],
    leads: ['kind'],
  },
  body: DriveOffCreatures,
  change({ creatures, amount }, { name, creatures: good, undead = 0, elementals = [] }) {
    const present = { good: good.amount, undead, elemental: elementals.length }[creatures];
    if (present === 0) return refuse('no-creatures', `${name} has no ${creatures} creatures to drive off.`);
    if (creatures === 'elemental') {
      return amount === undefined
        ? ElementalsLeft({ elements: elementals.map(({ element }) => element), drivenOff: true })
        : invalidField('amount', 'must be left out, because elementals go as a group');
    }
    const gone = amount ?? present;
    if (gone > present) return invalidField('amount', `must be at most ${present}`);
    return creatures === 'good'
      ? CreaturesDrivenOff({ hitDice: gone, total: present - gone })
      : UndeadDrivenOff({ count: gone, total: present - gone });
  },
});

class OccupyPlace extends withFields(AtPlace, {
  occupied: hinted(optional(field.flag, 'By default, yes; no when they leave'), { yesOrNo: true }),
}) {}

export const occupyPlace = changingPlace({
  name: 'OccupyPlace',
  summary: 'Says whether creatures that have no sheet live in a place, and so keep elementals away.',
  presentation: {
    title: 'Occupy or vacate a place',
    topic: 'Places',
    keywords: 'inhabit garrison elementals',
    use: 'seldom',
    headlines: [
      ['The place is occupied', 'plain', { occupied: true }],
      ['The place stands empty', 'plain'],
    ],
  },
  body: OccupyPlace,
  change: ({ occupied = true }, place) =>
    occupied === (place.occupied ?? false) ? undefined : OccupancyChanged({ occupied }),
});
