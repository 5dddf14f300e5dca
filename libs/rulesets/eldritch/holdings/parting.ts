import {
  defineCommand,
  field,
  hinted,
  idOf,
  invalidField,
  isJudge,
  judgeOnly,
  optional,
  quantity,
  Refusal,
  refuse,
  required,
  term,
  withFields,
  type RuleContext,
} from '@leyline/kernel/public';
import { checkConsent, checkPlayed, MOST_CONSENTS } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { checkAble } from '../conditions/fitness.js';
import { TO_MOVE } from '../words/vocabulary.js';
import { GiversChosen } from './events.js';
import { checkRoom, gain, lose, notHeld } from './holdings.js';
import { itemView } from './item-view.js';
import { trace } from './purification.js';
import { holdingsOf, isItem, type Holding, type Item } from './state.js';

const FATES = ['lost', 'sold', 'destroyed'] as const;

// No `actor`, who must be idle: a thief does not wait, and so the Judge can take from the busy.
class Parting extends withFields({
  character: required(field.ref(Character), 'Who holds it'),
  item: hinted(required(field.id, 'An item, a lot of components or a creature on the sheet'), {
    suggests: {
      from: 'character',
      list: ['trinkets', 'talismans', 'curios', 'magicItems', 'specialComponents', 'creatures'],
      key: 'id',
      label: ['name', 'nature', 'spell'],
    },
  }),
}) {}

function partedWith({ character, item }: Parting, world: RuleContext): Holding | Refusal {
  const refusal = checkPlayed(character, world) ?? checkAble(character, TO_MOVE, world);
  if (refusal) return refusal;
  const holder = world.get(Character, character);
  if (holder.activity && !isJudge(world.caller)) {
    return refuse('busy', `${holder.name} is busy. Wait, or ask the Judge.`);
  }
  return holdingsOf(holder).held.find(({ id }) => id === item) ?? notHeld(holder);
}

class GiveItem extends withFields(Parting, {
  to: hinted(field.ref(Character), { title: 'To whom' }),
  taken: judgeOnly(
    hinted(optional(field.flag, 'The Judge’s: it is stolen or looted, so no one says what it is'), {
      rare: true,
      title: 'Taken by force or stealth',
    }),
    false,
  ),
}) {}

function checkWelcome({ character, to }: GiveItem, world: RuleContext): Refusal | undefined {
  const part = { task: 'take it', hindrance: () => checkRoom(world.get(Character, to)) };
  const asking = { matter: 'gifts', code: 'forbidden' };
  return checkConsent(to, world.get(Character, character), world, part, asking);
}

/** A giver tells what they know of an item, and a thief learns nothing. A maker knows their own. */
function asReceived(item: Item, { to, taken }: GiveItem): Item {
  if (item.trinket?.maker === to) return { ...item, known: 'everything' };
  return taken ? { ...item, known: 'nothing' } : item;
}

export const giveItem = defineCommand({
  name: 'GiveItem',
  summary: 'Hands an item, components or a made creature to another, who learns what the giver knows of it.',
  presentation: {
    title: 'Give an item',
    topic: 'Items',
    keywords: 'hand trade steal',
    headlines: [['The item changes hands', 'plain']],
    leads: ['to'],
  },
  role: 'player',
  body: GiveItem,
  result: Type.Object({ to: idOf(Character), item: term({ description: 'Its id in its new hands' }) }),
  decide(command, world) {
    const { character, to, taken } = command;
    if (to === character) return invalidField('to', 'must be another character');
    const held = partedWith(command, world);
    if (held instanceof Refusal) return held;
    const refusal = checkWelcome(command, world);
    if (refusal) return refusal;
    const cause = taken ? 'taken' : 'given';
    lose(character, held, { cause }, world);
    if (isItem(held)) trace(held, to, world);
    return { to, item: gain(to, isItem(held) ? asReceived(held, command) : held, { cause }, world).id };
  },
});

class LoseItem extends withFields(Parting, {
  fate: hinted(optional(field.word(FATES), 'By default, lost'), { mustChoose: true }),
  reason: optional(field.prose),
}) {}

export const loseItem = defineCommand({
  name: 'LoseItem',
  summary: 'Takes an item, components or a made creature off the sheet: lost, sold or destroyed.',
  presentation: {
    title: 'Lose, sell or destroy an item',
    topic: 'Items',
    keywords: 'discard drop remove',
    grave: true,
    headlines: [['The item is gone', 'plain']],
    leads: ['salePrice'],
  },
  role: 'player',
  body: LoseItem,
  result: Type.Object({
    item: term(),
    salePrice: Type.Optional(
      quantity('gp', { description: 'In gp, for an identified item with a market that was sold' }),
    ),
  }),
  decide(command, world) {
    const { character, item, fate = 'lost', reason } = command;
    const held = partedWith(command, world);
    if (held instanceof Refusal) return held;
    lose(character, held, { cause: fate, ...(reason !== undefined && { reason }) }, world);
    const salePrice = fate === 'sold' && isItem(held) ? itemView(held, character).salePrice : undefined;
    return { item, ...(salePrice !== undefined && { salePrice }) };
  },
});

class AcceptGifts extends withFields({
  character: field.ref(Character),
  from: hinted(
    required(
      field.listOf(field.ref(Character), MOST_CONSENTS),
      'It replaces the last list; an empty one refuses all',
    ),
    { title: 'From whom' },
  ),
}) {}

export const acceptGifts = defineCommand({
  name: 'AcceptGifts',
  summary: 'Lets other players’ characters give items to this one.',
  presentation: {
    topic: 'Consent',
    keywords: 'allow items receive',
    use: 'seldom',
    headlines: [['Gifts are settled', 'plain']],
  },
  role: 'player',
  body: AcceptGifts,
  result: Type.Object({ acceptsGiftsFrom: Type.Array(idOf(Character)) }),
  decide({ character, from }, world) {
    const refusal = checkPlayed(character, world);
    if (refusal) return refusal;
    const givers = [...new Set(from)];
    world.record(Character, character, GiversChosen({ givers }));
    return { acceptsGiftsFrom: givers };
  },
});
