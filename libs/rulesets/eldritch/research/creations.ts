import {
  defineCommand,
  Field,
  field,
  invalidField,
  Optional,
  Refusal,
  refuse,
  type Scene,
} from '@leyline/kernel';
import { Type } from '@sinclair/typebox';
import { Character, inPlay, MOST_SPELLS } from '../characters/character.js';
import { fitTo } from '../conditions/fitness.js';
import { CreationLost, CreatureGained, MagicItemGained, ScrollShelved } from './creation-events.js';
import { MOST_CREATIONS, type Creature, type MagicItem } from './state.js';

export const creationId = field.whole(1, Number.MAX_SAFE_INTEGER);

/** The version of the event that is about to record it. */
export function nextCreationId(holder: string, world: Scene): number {
  return world.versionOf(Character, holder) + 1;
}

export function checkRoomToKeep({ name, research = {} }: Character): Refusal | undefined {
  const { magicItems = [], creatures = [] } = research;
  if (magicItems.length + creatures.length < MOST_CREATIONS) return undefined;
  return refuse(
    'too-many-creations',
    `${name} keeps ${MOST_CREATIONS} magic items and creatures. Give one away, or destroy it.`,
  );
}

function notHeld({ name }: Character, what: string, id: number): Refusal {
  return refuse('not-held', `${name} keeps no ${what} numbered ${id}. The sheet lists their ids.`);
}

export function itemHeld(holder: Character, id: number): MagicItem | Refusal {
  return holder.research?.magicItems?.find((item) => item.id === id) ?? notHeld(holder, 'magic item', id);
}

function creationHeld(character: string, id: number, world: Scene): MagicItem | Creature | Refusal {
  const holder = fitTo('move', character, world);
  if (holder instanceof Refusal) return holder;
  const { magicItems = [], creatures = [] } = holder.research ?? {};
  return (
    [...magicItems, ...creatures].find((each) => each.id === id) ??
    notHeld(holder, 'magic item or creature', id)
  );
}

class Holding {
  @Field(field.actor) character!: string;
  @Field(creationId, 'The id of one of the sheet’s magicItems or creatures') creation!: number;
}

class GiveCreation extends Holding {
  @Field(field.actor, 'The Judge sends a gift to another player’s character') to!: string;
}

export const giveCreation = defineCommand({
  name: 'GiveCreation',
  summary: 'Hands a magic item or a creature made by research to another character.',
  role: 'player',
  body: GiveCreation,
  result: Type.Object({ id: Type.Integer({ description: 'On the sheet of its new holder' }) }),
  decide({ character, creation, to }, world) {
    if (to === character) return invalidField('to', 'must be another character');
    const held = creationHeld(character, creation, world);
    if (held instanceof Refusal) return held;
    const receiver = inPlay(to, world);
    const refusal = receiver instanceof Refusal ? receiver : checkRoomToKeep(receiver);
    if (refusal) return refusal;
    world.record(Character, character, CreationLost({ id: held.id, name: held.name, cause: 'given', to }));
    const gift = { ...held, id: nextCreationId(to, world) };
    const from = character;
    world.record(
      Character,
      to,
      'form' in gift ? MagicItemGained({ item: gift, from }) : CreatureGained({ creature: gift, from }),
    );
    return { id: gift.id };
  },
});

class DestroyCreation extends Holding {
  @Optional(field.prose) reason?: string;
}

export const destroyCreation = defineCommand({
  name: 'DestroyCreation',
  summary: 'Strikes off a magic item or a creature that is destroyed, lost or sold.',
  role: 'player',
  body: DestroyCreation,
  result: Type.Object({ id: Type.Integer(), name: Type.String() }),
  decide({ character, creation, reason }, world) {
    const held = creationHeld(character, creation, world);
    if (held instanceof Refusal) return held;
    const { id, name } = held;
    world.record(
      Character,
      character,
      CreationLost({ id, name, cause: 'destroyed', ...(reason && { reason }) }),
    );
    return { id, name };
  },
});

class ShelveScroll {
  @Field(field.actor) character!: string;
  @Field(creationId, 'The id of one of the sheet’s magicItems') item!: number;
}

export const shelveScroll = defineCommand({
  name: 'ShelveScroll',
  summary: 'Moves a scribed scroll to the sheet’s scrolls, from which StudySpell learns.',
  role: 'player',
  body: ShelveScroll,
  result: Type.Object({ id: Type.Integer(), name: Type.String() }),
  decide({ character, item }, world) {
    const holder = fitTo('move', character, world);
    if (holder instanceof Refusal) return holder;
    const held = itemHeld(holder, item);
    if (held instanceof Refusal) return held;
    const {
      id,
      name,
      form,
      powers: [power],
    } = held;
    if (form !== 'scroll' || !power) return invalidField('item', 'must be a scroll');
    if ((holder.scrolls?.length ?? 0) >= MOST_SPELLS) {
      return refuse(
        'too-many-scrolls',
        `A sheet holds ${MOST_SPELLS} scrolls. Drop one with UpdateCharacter.`,
      );
    }
    world.record(Character, character, ScrollShelved({ id, name, spell: power.spell }));
    return { id, name };
  },
});
