import { counted } from '@leyline/kernel/public';
import { energyOf } from '../magic/particulars.js';
import type { Consequence, Result } from './onset.js';

export const MINOR = {
  pustules: () => ({ text: 'Pustules that never heal cover the face', penalty: 'social-checks' }),
  'melting-skin': (onset) => ({
    text: `The skin of the ${onset.pick(['face', 'arms', 'legs', 'torso', 'hands', 'feet'])} runs like wax, and itches`,
  }),
  'long-leg': (onset) => ({
    text: `One leg is longer by ${counted(onset.amount(1, 3), 'inch', 'inches')}, with a limp and an aching back`,
  }),
  eyes: (onset) =>
    onset.pick<Consequence>([
      { text: 'The eyes glow strangely' },
      { text: 'The eyes are pink, and daylight hurts them', penalty: 'rolls-in-daylight' },
      { text: 'The eyes see heat out to 100 feet' },
      { text: 'The eyes are a reptile’s, wide and unblinking' },
    ]),
  lesions(onset) {
    const weeks = onset.amount(1, 4) + 1;
    return {
      text: `Sores open on chest and limbs for ${weeks} weeks`,
      course: [onset.after({ weeks }, null)],
    };
  },
  ears: (onset) => ({
    text: `The ears ${onset.pick(['are pointed', 'are gone, though hearing stays', 'are an elephant’s, a hand across', 'are a donkey’s, with a laugh to match', 'are curled like dead leaves'])}`,
  }),
  chills: () => ({
    text: 'Shivers and chattering teeth make silence impossible',
    penalty: 'complexity-rolls',
  }),
  disfigured({ peril, victim }) {
    const energy = energyOf(peril.spell, victim);
    if (energy === 'fire') return { text: 'The face glows red under singed brows' };
    if (energy === 'cold') return { text: 'The face is white and the lips blue' };
    return { text: 'The face is gaunt, and the eyes ringed in purple', pounds: -5 };
  },
  hair: (onset) => ({
    text: `The hair ${onset.pick(['is white as bone', 'is black as pitch', 'is all gone', 'stands on end'])}`,
  }),
  wounded: () => ({ text: 'The magic does 5 points of damage', passing: true, damage: 5 }),
} satisfies Record<string, Result>;
