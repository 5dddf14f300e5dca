import { counted, range } from '@leyline/kernel/public';
import { ENERGIES } from '../spells/spell.js';
import type { Consequence, Result } from './onset.js';

const SKINS = [
  'albino',
  'jet black',
  'transparent',
  'shimmering',
  'dark blue',
  'a baleful yellow',
  'grey as ash',
  'scaled like a fish',
  'furred like a bear',
  'scaled like a reptile',
];

export const MAJOR = {
  nosferatu(onset) {
    const months = onset.amount(1, 4);
    const years = onset.amount(1, 6) * 10;
    const weakened = (month: number) => ({ abilities: { str: -2 * month } });
    return {
      text: 'A slow wasting sets in',
      course: [
        ...range(1, months - 1).map((month) =>
          onset.after(
            { months: month },
            { text: `The wasting has taken ${2 * month} STR`, ...weakened(month) },
          ),
        ),
        onset.after(
          { months },
          { text: 'The body lies as if dead', ...weakened(months), fate: 'seemingly-dead' },
        ),
        onset.after({ months, years }, { text: 'The body walks again as a vampire', fate: 'vampire' }),
      ],
    };
  },
  'second-face': () => ({ text: 'A second face looks out from the back, and moves by itself' }),
  consumption(onset) {
    const pounds = onset.amount(2, 10);
    const wasted = {
      text: `The body has eaten ${pounds} pounds of itself`,
      pounds: -pounds,
      abilities: { con: -1 },
    };
    return { text: 'The body begins to eat itself', course: [onset.after({ weeks: 1 }, wasted)] };
  },
  corpulence(onset) {
    const pounds = onset.amount(6, 12);
    const swollen = {
      text: `The body has put on ${pounds} pounds`,
      pounds,
      abilities: { dex: -1 },
      speed: -1,
    };
    return { text: 'The body begins to swell', course: [onset.after({ months: 1 }, swollen)] };
  },
  crackling({ victim: { castings } }) {
    const usual = ENERGIES.reduce((most, each) => (castings[each] > castings[most] ? each : most));
    return { text: `The body crackles with ${usual === 'ambiguous' ? 'raw magic' : usual}` };
  },
  height(onset) {
    const inches = onset.amount(1, 20) - 10;
    return { text: `Height changes by ${counted(inches, 'inch', 'inches')}, at the same weight`, inches };
  },
  'demonic-taint': (onset) =>
    onset.pick<Consequence>([
      { text: 'The fingers are claws', attack: { name: 'claws', damage: '1d6' } },
      { text: 'The eyes are a cat’s, yellow and slit' },
      { text: 'The legs are a goat’s, hooves and all' },
      { text: 'Little wings sprout, too small to fly' },
    ]),
  'forked-tongue': () => ({ text: 'The nose is two slits, and a forked tongue tastes the air' }),
  horns: (onset) => ({
    text: 'A ridge rises on the forehead',
    course: [
      onset.after({ months: 1 }, { text: 'Horns bud on the forehead' }),
      onset.after({ months: 3 }, { text: 'The horns are a goat’s' }),
      onset.after({ months: 6 }, { text: 'The horns are a bull’s' }),
    ],
  }),
  'unearthly-skin': (onset) => ({ text: `The skin is ${onset.pick(SKINS)}` }),
} satisfies Record<string, Result>;
