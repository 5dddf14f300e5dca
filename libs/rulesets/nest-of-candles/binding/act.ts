import {
  defineCommand,
  field,
  hinted,
  inWords,
  optional,
  quantity,
  Refusal,
  refuse,
  required,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';
import { Character, inPlay } from '../sheet/character.js';
import { DRAWBACKS, type Act } from '../sheet/vessels.js';
import { BindingActBegan, ChallengeSet } from './act-events.js';
import { forfeitAct } from './downtime.js';
import { checkMayUse, CRAFT, IMBUE, type Feat } from './feats.js';
import { preparation } from './tables.js';
import { heldItem, MOST_BINDINGS, vesselInWords, vesselOf } from './vessel.js';

const Begun = Type.Object({
  minimumCr: hinted(Type.Integer({ description: 'The least that the encounter may have' }), {
    title: 'Least challenge rating',
  }),
  bonus: quantity('modifier', { description: 'From the preparation, at the present level' }),
});

export function actOf({ name, act }: Character): Act | Refusal {
  return (
    act ??
    refuse('no-binding-act', `${name} is in no binding act. Begin one first, for an item or an imbuing.`)
      .pointingTo('BeginBindingAct')
      .pointingTo('BeginImbuing')
  );
}

function binder(id: string, feat: Feat, world: RuleContext): Character | Refusal {
  const character = world.get(Character, id);
  if (character.act) {
    return refuse(
      'binding-under-way',
      `${character.name} is in a binding act already. The Judge must resolve it first.`,
    );
  }
  return checkMayUse(character, feat) ?? character;
}

class BeginImbuing extends withFields({
  character: field.actor,
  theme: required(field.name, 'The kind of power that is sought'),
  drawback: optional(field.word(DRAWBACKS), 'One that the player asks for, to raise the roll'),
}) {}

function begin(
  command: BeginImbuing,
  item: string | null,
  world: RuleContext,
): Static<typeof Begun> | Refusal {
  const { theme, drawback = 'none' } = command;
  const character = world.get(Character, command.character);
  const { id, name, level } = character;
  const { spent, powers, curses } = vesselOf(character, item);
  if (powers.length + curses.length >= MOST_BINDINGS) {
    return refuse(
      'too-many-powers',
      `${vesselInWords(item, name)} holds ${MOST_BINDINGS} powers and curses, and can take no more.`,
    );
  }
  const { bonus, shortfall } = preparation(spent, level, world.rules);
  if (bonus === null) {
    return refuse(
      'not-prepared',
      `At level ${level}, ${vesselInWords(item, name)} needs ${shortfall} gp more of preparation. Spend that first.`,
    ).pointingTo(item === null ? 'PrepareSelf' : 'PrepareItem');
  }
  world.record(Character, id, BindingActBegan({ item, theme, drawback }));
  return { minimumCr: level, bonus };
}

export const beginImbuing = defineCommand({
  name: 'BeginImbuing',
  summary: 'Announces a binding act that will imbue the character with an intrinsic ability.',
  presentation: {
    topic: 'Binding',
    keywords: 'bind ability self',
    startsFrom: { character: { act: false } },
    headlines: [['The imbuing begins', 'plain']],
    leads: ['minimumCr', 'bonus'],
  },
  role: 'player',
  body: BeginImbuing,
  alsoDoes: { BeginBindingAct: true },
  result: Begun,
  decide(command, world) {
    const character = binder(command.character, IMBUE, world);
    return character instanceof Refusal ? character : begin(command, null, world);
  },
});

class BeginBindingAct extends withFields(BeginImbuing, {
  item: hinted(required(field.name, 'A prepared item that the character carries'), {
    suggests: { from: 'character', list: 'items', key: 'name' },
  }),
}) {}

export const beginBindingAct = defineCommand({
  name: 'BeginBindingAct',
  summary: 'Announces a binding act that will make a prepared item magical, or enhance a magic one.',
  presentation: {
    title: 'Begin a binding act',
    shortTitle: 'Binding act',
    topic: 'Binding',
    keywords: 'enchant craft magic item',
    use: 'often',
    startsFrom: { character: { items: true, act: false } },
    headlines: [['The binding act begins', 'plain']],
    leads: ['minimumCr', 'bonus'],
  },
  role: 'player',
  body: BeginBindingAct,
  result: Begun,
  decide(command, world) {
    const character = binder(command.character, CRAFT, world);
    if (character instanceof Refusal) return character;
    const item = heldItem(character, command.item);
    if (item instanceof Refusal) return item;
    if (item.requiresFeat !== null && !character.feats.includes(item.requiresFeat)) {
      return refuse(
        'cannot-use-item',
        `${character.name} lacks ${inWords(item.requiresFeat)}, and so can neither use nor bind the ${item.name}.`,
      );
    }
    return begin(command, item.name, world);
  },
});

class SetChallenge extends withFields({
  character: field.ref(Character),
  challenge: required(field.prose, 'The trial that must be met'),
}) {}

export const setChallenge = defineCommand({
  name: 'SetChallenge',
  summary: 'Announces the trial of a binding act.',
  presentation: {
    title: 'Set the challenge',
    topic: 'Binding',
    keywords: 'trial encounter',
    startsFrom: { character: { act: true } },
    headlines: [['The challenge is set', 'plain']],
    leads: ['minimumCr'],
  },
  role: 'judge',
  body: SetChallenge,
  result: Type.Object({ minimumCr: Begun.properties.minimumCr }),
  decide({ character: id, challenge }, world) {
    const character = inPlay(id, world);
    const act = character instanceof Refusal ? character : actOf(character);
    if (act instanceof Refusal) return act;
    return { minimumCr: world.record(Character, id, ChallengeSet({ challenge })).level };
  },
});

class AbandonBindingAct extends withFields({ character: field.actor }) {}

export const abandonBindingAct = defineCommand({
  name: 'AbandonBindingAct',
  summary: 'Turns to something else, which fails the binding act. The Judge then resolves it.',
  presentation: {
    title: 'Abandon the binding act',
    topic: 'Binding',
    keywords: 'forfeit give up',
    use: 'seldom',
    grave: true,
    startsFrom: { character: { act: true } },
    headlines: [['The act is forfeited', 'bad']],
  },
  role: 'player',
  body: AbandonBindingAct,
  needs: [],
  result: Type.Object({ forfeited: Type.Literal(true) }),
  decide({ character: id }, world) {
    const act = actOf(world.get(Character, id));
    if (act instanceof Refusal) return act;
    forfeitAct(id, 'AbandonBindingAct', world);
    return { forfeited: true as const };
  },
});
