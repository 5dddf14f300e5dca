import { defineCommand, field, idOf, refuse, withFields } from '@leyline/kernel/public';
import { checkPlayed } from '@leyline/mechanics';
import { Type } from '@sinclair/typebox';
import { Character } from '../characters/character.js';
import { TO_MOVE } from '../words/vocabulary.js';
import { AssistanceOffered, AssistanceWithdrawn } from './events.js';

const MOST_OFFERS = 100;

const Offers = Type.Object({
  offers: Type.Array(idOf(Character), { description: 'The leads who may call on it' }),
});

class OfferAssistance extends withFields({
  character: field.actor,
  lead: field.ref(Character),
}) {}

export const offerAssistance = defineCommand({
  name: 'OfferAssistance',
  summary: 'Lets another’s character name this one as an assistant, until the offer is withdrawn.',
  presentation: {
    title: 'Offer to assist',
    topic: 'Ceremonies',
    keywords: 'help assistant',
    use: 'seldom',
    startsFrom: { character: { kind: 'ceremonialist' } },
    headlines: [['Assistance is offered', 'plain']],
  },
  role: 'player',
  body: OfferAssistance,
  needs: TO_MOVE,
  result: Offers,
  decide({ character: id, lead }, world) {
    const { name, offers } = world.get(Character, id);
    if (lead === id)
      return refuse('cannot-assist', `${name} cannot be both lead and assistant. Name another lead.`);
    if (offers.includes(lead)) return { offers: [...offers] };
    if (offers.length >= MOST_OFFERS) {
      return refuse('too-many-offers', `${name} has ${MOST_OFFERS} offers standing. Withdraw one first.`);
    }
    return { offers: [...world.record(Character, id, AssistanceOffered({ lead })).offers] };
  },
});

class WithdrawAssistance extends withFields({
  // No `actor`, who must be idle: a lead could then keep an assistant too busy ever to withdraw.
  character: field.ref(Character),
  lead: field.ref(Character),
}) {}

export const withdrawAssistance = defineCommand({
  name: 'WithdrawAssistance',
  summary: 'Takes back an offer of assistance. A ceremony under way goes on.',
  presentation: {
    topic: 'Ceremonies',
    keywords: 'help assistant',
    use: 'seldom',
    startsFrom: { character: { offers: true } },
    headlines: [['The offer is withdrawn', 'plain']],
  },
  role: 'player',
  body: WithdrawAssistance,
  result: Offers,
  decide({ character: id, lead }, world) {
    const refusal = checkPlayed(id, world);
    if (refusal) return refusal;
    if (world.get(Character, id).offers.includes(lead))
      world.record(Character, id, AssistanceWithdrawn({ lead }));
    return { offers: [...world.get(Character, id).offers] };
  },
});
