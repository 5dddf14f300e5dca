import {
  defineTimedCommand,
  field,
  hinted,
  idOf,
  MINUTE,
  nullable,
  oneOf,
  quantity,
  Refusal,
  refuse,
  term,
  withFields,
} from '@leyline/kernel/public';
import { Type } from '@sinclair/typebox';
import { Character } from '../sheet/character.js';
import { FetishRefreshed } from '../vessels/events.js';
import { held, vesselOf } from '../vessels/holding.js';
import { fetishLife } from './hang-spell.js';

const duration = 10 * MINUTE;

class RefreshFetish extends withFields({
  character: field.actor,
  fetish: hinted(field.id, {
    suggests: { from: 'character', list: 'vessels', key: 'id', label: ['name', 'kind', 'levels'] },
  }),
}) {}

export const refreshFetish = defineTimedCommand({
  name: 'RefreshFetish',
  summary: 'Spends 10 minutes to renew the spells that the character hung in a fetish, before they expire.',
  presentation: {
    title: 'Refresh a fetish',
    topic: 'Fetishes and potions',
    keywords: 'renew',
    startsFrom: { character: { 'vessels.*.kind': 'fetish' } },
    headlines: [
      ['The fetish is refreshed', 'good', { outcome: 'success' }, { FetishRefreshed: true }],
      ['The fetish is inert', 'warn', {}, { FetishRefreshed: false }],
    ],
    leads: ['expiresAt'],
  },
  role: 'player',
  body: RefreshFetish,
  doing: 'refreshing a fetish',
  plan: Type.Object({ holder: idOf(Character), fetish: term() }),
  result: Type.Object({
    outcome: oneOf(['success', 'inert']),
    expiresAt: hinted(nullable(quantity('moment')), { title: 'Expires' }),
    duration: quantity('span'),
  }),
  begin({ character, fetish: id }, world) {
    const holder = world.get(Character, character);
    const fetish = held(holder, id, 'fetish');
    if (fetish instanceof Refusal) return fetish;
    if (
      !fetish.charges.some(
        ({ caster, expiresAt }) => caster === character && expiresAt >= world.now + duration,
      )
    ) {
      return refuse(
        'inert',
        `That fetish holds no spell of ${holder.name} that will last the 10 minutes. Hang the spell again.`,
      );
    }
    return { participants: [character], duration, plan: { holder: character, fetish: id } };
  },
  resolve({ holder: id, fetish }, world) {
    const holder = world.get(Character, id);
    const before = vesselOf(holder, fetish)?.charges ?? [];
    if (!before.some(({ caster }) => caster === id))
      return { outcome: 'inert' as const, expiresAt: null, duration };
    const expiresAt = world.now + fetishLife(holder);
    const charges = before.map((charge) => (charge.caster === id ? { ...charge, expiresAt } : charge));
    world.record(Character, id, FetishRefreshed({ vessel: fetish, charges, expiresAt }));
    return { outcome: 'success' as const, expiresAt, duration };
  },
});
