import { defineCommand, field, optional, rare, Refusal, refuse, withFields } from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { is } from '../effects/effects.js';
import { Character, inPlay, Losses, LOSSES } from '../sheet/character.js';
import { changeLoss, clearLoss, lossAmount, type LossCause } from './losses.js';

class Recover extends withFields({
  character: field.ref(Character),
  fatigue: optional(lossAmount),
  damage: optional(lossAmount),
  mentalFatigue: rare(optional(lossAmount)),
  mentalDamage: rare(optional(lossAmount)),
  madness: optional(lossAmount, 'Madnesses cured'),
  wounds: optional(lossAmount, 'Hit points regained'),
  luckSpent: rare(optional(lossAmount, 'Luck regained')),
  magical: rare(optional(field.flag, 'Magic does the healing')),
  reason: optional(field.prose),
}) {}

export const recover = defineCommand({
  name: 'Recover',
  summary:
    'Takes the given amounts off a character’s losses. With none given, it is a rest that ends all fatigue.',
  presentation: {
    topic: 'Health',
    keywords: 'rest heal sleep fatigue madness luck',
    use: 'often',
    headlines: [['Recovered', 'good']],
  },
  role: 'judge',
  body: Recover,
  result: Type.Object(Losses.properties, { description: 'The losses that are left' }),
  decide(command, world) {
    const patient = inPlay(command.character, world);
    if (patient instanceof Refusal) return patient;
    const { id, name } = patient;
    const { magical, reason } = command;
    if ((command.damage ?? 0) + (command.mentalDamage ?? 0) > 0 && !magical && is(patient, 'unhealing')) {
      return refuse(
        'needs-magic',
        `A mark keeps ${name} from healing ability damage unaided. Say so if magic does it.`,
      );
    }
    const cause: LossCause = { cause: 'recovery', ...(reason && { reason }) };
    if (LOSSES.every((loss) => command[loss] === undefined)) {
      clearLoss(id, 'fatigue', cause, world);
      clearLoss(id, 'mentalFatigue', cause, world);
    }
    for (const loss of LOSSES) changeLoss(id, loss, -(command[loss] ?? 0), cause, world);
    const { fatigue, damage, mentalFatigue, mentalDamage, madness, wounds, luckSpent } = world.get(
      Character,
      id,
    );
    return { fatigue, damage, mentalFatigue, mentalDamage, madness, wounds, luckSpent };
  },
});
