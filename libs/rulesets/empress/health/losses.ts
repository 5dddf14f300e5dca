import {
  because,
  clamp,
  counted,
  defineEvent,
  field,
  idOf,
  on,
  oneOf,
  quantity,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { Character, LOSSES, type Loss } from '../sheet/character.js';
import { Spell } from '../spells/spell.js';

const GREATEST_LOSS = 1_000_000;
export const lossAmount = field.integer(0, GREATEST_LOSS);

const LossCause = Type.Object({
  cause: oneOf(['creation', 'judge', 'casting', 'spell', 'harm', 'recovery', 'cantrip']),
  spell: Type.Optional(idOf(Spell)),
  reason: Type.Optional(Type.String()),
});
export type LossCause = Static<typeof LossCause>;

const LossChange = Type.Object({
  loss: oneOf(LOSSES),
  change: quantity('modifier'),
  total: Type.Integer(),
  ...LossCause.properties,
});
type LossChange = Static<typeof LossChange>;

const UNITS: Record<Loss, [one: string, many: string]> = {
  fatigue: ['point of fatigue', 'points of fatigue'],
  damage: ['point of damage', 'points of damage'],
  mentalFatigue: ['point of mental fatigue', 'points of mental fatigue'],
  mentalDamage: ['point of mental damage', 'points of mental damage'],
  madness: ['madness', 'madnesses'],
  wounds: ['hit point of wounds', 'hit points of wounds'],
  luckSpent: ['point of spent Luck', 'points of spent Luck'],
};

function inWords({ loss, change, reason }: LossChange): string {
  return `${counted(Math.abs(change), ...UNITS[loss])}${because(reason)}`;
}

const tally = ({ loss, change }: LossChange) => ({ [loss]: change });

export const LossSuffered = defineEvent(
  'LossSuffered',
  'Fatigue, damage, madness, wounds or spent Luck went up.',
  LossChange.properties,
  {
    shownTo: { owner: ['loss', 'change', 'total', 'cause', 'spell', 'dice'] },
    tell: (data, { subject }) =>
      data.loss === 'luckSpent'
        ? `${subject} spent ${data.change} Luck, making ${data.total} in all.`
        : `${subject} suffered ${inWords(data)}, making ${data.total} in all.`,
    tally,
  },
);

const LossRecovered = defineEvent(
  'LossRecovered',
  'Fatigue, damage, madness, wounds or spent Luck went down.',
  LossChange.properties,
  {
    shownTo: { owner: ['loss', 'change', 'total', 'cause', 'spell', 'dice'] },
    tell: (data, { subject }) => `${subject} recovered ${inWords(data)}, leaving ${data.total}.`,
    tally,
  },
);

export const lossReducers = [LossSuffered, LossRecovered].map((event) =>
  on(event, (character: Character, { loss, total }) => ({ ...character, [loss]: total })),
);

/** Returns the change that there was room for. */
export function changeLoss(id: string, loss: Loss, by: number, cause: LossCause, world: RuleContext): number {
  const before = world.get(Character, id)[loss];
  const total = clamp(before + by, 0, GREATEST_LOSS);
  const change = total - before;
  if (change !== 0) {
    world.record(
      Character,
      id,
      (change > 0 ? LossSuffered : LossRecovered)({ loss, change, total, ...cause }),
    );
  }
  return change;
}

export function clearLoss(id: string, loss: Loss, cause: LossCause, world: RuleContext): void {
  changeLoss(id, loss, -GREATEST_LOSS, cause, world);
}
