import {
  defineCommand,
  field,
  hinted,
  invalidField,
  isJudge,
  objectShowing,
  Refusal,
  required,
  term,
  withFields,
} from '@leyline/kernel/public';
import { checkConsent } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { Character } from '../sheet/character.js';
import { nextId } from '../sheet/possessions.js';
import { VesselLost, VesselReceived } from './events.js';
import { checkHandsFree, held } from './holding.js';

class DiscardVessel extends withFields({
  character: field.actor,
  vessel: hinted(required(field.id, 'A fetish, potion or oil'), {
    suggests: { from: 'character', list: 'vessels', key: 'id', label: ['name', 'kind', 'levels'] },
  }),
}) {}

export const discardVessel = defineCommand({
  name: 'DiscardVessel',
  summary: 'Takes a broken or unwanted fetish or potion off the sheet, with all that it holds.',
  presentation: {
    title: 'Discard a fetish or potion',
    topic: 'Fetishes and potions',
    keywords: 'drop break item',
    use: 'seldom',
    grave: true,
    startsFrom: { character: { vessels: true } },
    headlines: [['It is gone', 'plain']],
  },
  role: 'player',
  body: DiscardVessel,
  needs: [],
  result: Type.Object({}),
  decide({ character, vessel: id }, world) {
    const vessel = held(world.get(Character, character), id, 'vessel');
    if (vessel instanceof Refusal) return vessel;
    world.record(Character, character, VesselLost({ vessel: id, cause: 'discarded', to: null }));
    return {};
  },
});

class GiveVessel extends withFields(DiscardVessel, {
  to: hinted(field.ref(Character), { title: 'To whom' }),
}) {}

export const giveVessel = defineCommand({
  name: 'GiveVessel',
  summary: 'Hands a fetish or potion to another character, with all that it holds.',
  presentation: {
    title: 'Give a fetish or potion',
    topic: 'Fetishes and potions',
    keywords: 'hand trade item',
    use: 'seldom',
    startsFrom: { character: { vessels: true } },
    headlines: [['It changes hands', 'plain']],
  },
  role: 'player',
  body: GiveVessel,
  // The Judge may take it from the helpless, so the gate is asked only for a player.
  needs: [],
  result: objectShowing([], { vessel: term({ description: 'Its new id' }) }),
  decide({ character, vessel: id, to }, world) {
    if (to === character) return invalidField('to', 'must be another character');
    const giver = world.get(Character, character);
    const receiver = world.get(Character, to);
    const given =
      (isJudge(world.caller)
        ? undefined
        : world.checkAble(character, { needs: ['action'], byJudge: false })) ??
      checkConsent(to, giver, world, { task: 'take it', hindrance: () => checkHandsFree(receiver) }) ??
      held(giver, id, 'vessel');
    if (given instanceof Refusal) return given;
    world.record(Character, character, VesselLost({ vessel: id, cause: 'given', to }));
    const vessel = { ...given, id: nextId(receiver, given.kind, world) };
    world.record(Character, to, VesselReceived({ vessel, from: character }));
    return { vessel: vessel.id };
  },
});
