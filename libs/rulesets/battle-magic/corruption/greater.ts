import { CharacterRetired, counted, DAY, listed, range } from '@leyline/kernel/public';
import { eachAbility } from '../abilities.js';
import { endEach } from '../effects/conditions.js';
import { die } from '../endurance/wounds.js';
import { nextSunrise } from '../options.js';
import type { Marks } from '../sheet/affliction.js';
import { Character, workingsOf } from '../sheet/character.js';
import type { Result } from './onset.js';

const LIMBS = ['left arm', 'right arm', 'left leg', 'right leg'];

const TAILS: Marks[] = [
  {
    text: 'The tail is a scorpion’s',
    attack: { name: 'sting', damage: '1d4, and save or lose 1d4 STR for good' },
  },
  { text: 'The tail is a snake’s' },
  { text: 'The tail is a demon’s, and forked', abilities: { dex: 1 } },
  { text: 'The tail ends in a third hand' },
  { text: 'The tail is gristle, and ends in spikes', attack: { name: 'spiked tail', damage: '1d6' } },
  { text: 'The tail is a horse’s' },
];

export const GREATER = {
  annihilated: ({ victim: { id }, world }) => ({
    text: 'The caster ceases to exist',
    passing: true,
    sequel() {
      die(id, world);
      const tame = workingsOf(world.get(Character, id)).filter(({ phase }) => phase !== 'rampaging');
      endEach(id, tame, { ending: 'gone' }, world);
      world.record(Character, id, CharacterRetired({ reason: 'ceased to exist' }));
    },
  }),
  'soul-claimed': (onset) => ({
    text: 'A demon lord holds a piece of the soul',
    abilities: eachAbility(() => -2),
    damage: onset.amount(3, 6),
  }),
  decay: ({ world }) => ({ text: 'The flesh rots away day by day', decaysAt: world.now + DAY }),
  'bestial-head'(onset) {
    const beast = onset.pick(['a snake', 'a goat', 'a bull', 'a rat', 'an insect', 'a fish']);
    return {
      text: 'The skull aches and shifts',
      course: [{ startsAt: nextSunrise(onset.world), marks: { text: `The head is that of ${beast}` } }],
    };
  },
  'tentacle-limbs'(onset) {
    const lost: string[] = [];
    const course = range(1, LIMBS.length).map((months) => {
      lost.push(onset.pick(LIMBS.filter((limb) => !lost.includes(limb))));
      const text =
        lost.length < LIMBS.length
          ? `Tentacles have replaced the ${listed(lost)}`
          : 'Every limb is a tentacle, past all hiding';
      return onset.after({ months }, { text });
    });
    return { text: 'The limbs begin to soften', course };
  },
  'face-tentacles'(onset) {
    const tentacles = `${onset.amount(3, 10)} tentacles ring the mouth and ears`;
    return {
      text: `${tentacles}, small as maggots`,
      course: range(1, 12).map((months) =>
        onset.after({ months }, { text: `${tentacles}, ${counted(months, 'inch', 'inches')} long` }),
      ),
    };
  },
  'third-eye': (onset) => ({
    text: `A third eye opens in the ${onset.pick(['forehead', 'palm', 'chest', 'back of the head'])}`,
  }),
  'crab-claw': (onset) => ({
    text: 'The fingers of one hand begin to fuse',
    course: [
      onset.after(
        { weeks: 1 },
        {
          text: 'One hand is a crab’s claw, and can hold nothing',
          attack: { name: 'crab claw', damage: '1d6' },
        },
      ),
    ],
  }),
  beak: (onset) => ({
    text: 'The lips begin to pucker',
    course: [
      onset.after(
        { months: onset.amount(1, 12) },
        { text: 'The mouth is a beak', attack: { name: 'bite', damage: '1d3' } },
      ),
    ],
  }),
  transformation: (onset) => ({
    text: `The body grows ${onset.pick(['scales', 'gills', 'feathers', 'webs between the toes'])}`,
  }),
  tail: (onset) => ({
    text: 'A tail begins to grow',
    course: [onset.after({ days: onset.amount(1, 6) }, onset.pick(TAILS))],
  }),
} satisfies Record<string, Result>;
