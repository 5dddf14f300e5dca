import { hinted, nullable, objectShowing, oneOf, quantity } from '@leyline/kernel/public';
import { Type, type Static } from '@sinclair/typebox';

export const SOURCE_KINDS = ['item', 'creature'] as const;

/** An arcane item or a summoned creature that is bound to be drained. */
export const Source = objectShowing(['id', 'kind', 'name', 'hitPoints', 'boundWith', 'energyLeft'], {
  id: Type.String(),
  kind: oneOf(SOURCE_KINDS),
  name: Type.String(),
  hitPoints: Type.Integer({ description: 'What is left of them' }),
  boundWith: Type.Optional(Type.Integer({ description: 'The hit points that it had at first' })),
  energyLeft: Type.Integer(),
});
export type Source = Static<typeof Source>;

export const StoredEnergy = Type.Object({
  sacrificed: Type.Integer({ description: 'From donors, held in the converter' }),
  siphoned: Type.Integer({ description: 'From items and summoned creatures' }),
  fadesAt: hinted(nullable(quantity('moment')), { title: 'Fades' }),
});

export const Reserves = Type.Object({
  converter: nullable(Type.Object({ capacity: Type.Integer(), hitPoints: Type.Integer() })),
  energy: StoredEnergy,
  sources: Type.Array(Source),
});
